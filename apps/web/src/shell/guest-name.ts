const MANNERS = 'Brisk Bold Swift Nimble Lucky Keen Merry Sly Plucky Zippy Deft Sunny Witty Spry'.split(' ');
const ANIMALS = 'Otter Fox Heron Lynx Wren Hare Stoat Gecko Finch Panda Koala Moth Tiger Seal'.split(' ');

const anyOf = (words: readonly string[]): string => words[Math.floor(Math.random() * words.length)] ?? '';

export const guestName = (): string => `${anyOf(MANNERS)} ${anyOf(ANIMALS)}`;

export function isGuestName(name: string): boolean {
  const [manner = '', animal = ''] = name.split(' ');
  return MANNERS.includes(manner) && ANIMALS.includes(animal);
}
