export * from './group-seekers.js';
