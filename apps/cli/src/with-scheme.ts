import { isIP } from 'node:net';

const HAS_SCHEME = /^(https?:|[a-z][a-z\d+.-]*:\/\/)/i;
const LOCAL_NAME = /^[^.]+$|\.(localhost|local|lan|internal|home\.arpa)$/;

/** Completes an address typed without its scheme. A public name with no port gets HTTPS, since a token may go there. */
export function withScheme(address: string): string {
  if (HAS_SCHEME.test(address) || !/^[\p{L}\d[]/u.test(address) || !URL.canParse(`http://${address}`))
    return address;
  // As an HTTPS address, it has no `port` if it names 443 or none.
  const { hostname, port } = new URL(`https://${address}`);
  const isLocal = isIP(hostname) !== 0 || LOCAL_NAME.test(hostname);
  const isSecure = port === '' && (!isLocal || new URL(`http://${address}`).port === '443');
  return `${isSecure ? 'https' : 'http'}://${address}`;
}
