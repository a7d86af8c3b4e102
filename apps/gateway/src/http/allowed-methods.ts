import type { OpenAPIObject } from '@nestjs/swagger';

/** The methods that the API takes at a path; none if it has no such route. */
export function allowedMethods({ paths }: OpenAPIObject, path: string): string[] {
  const asked = path.toLowerCase().replace(/\/$/, '').split('/');
  const fits = (route: string): boolean => {
    const parts = route.split('/');
    return (
      parts.length === asked.length &&
      parts.every((part, index) => (part.startsWith('{') ? asked[index] !== '' : part === asked[index]))
    );
  };
  const methods = Object.entries(paths).flatMap(([route, operations]) =>
    fits(route) ? Object.keys(operations) : [],
  );
  return [
    ...new Set(methods.flatMap((method) => (method === 'get' ? ['GET', 'HEAD'] : [method.toUpperCase()]))),
  ];
}
