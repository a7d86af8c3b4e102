import { isIPv6 } from 'node:net';
import { type NetworkInterfaceInfo, networkInterfaces } from 'node:os';

type Interfaces = ReturnType<typeof networkInterfaces>;

const isWildcard = (host: string): boolean => host === '0.0.0.0' || host === '::';

const urlOf = (host: string, port: number): string => `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;

/** Adapters of containers, virtual machines and VPNs, which no phone on the home network can reach. */
const VIRTUAL_NAMES = [
  // Linux
  /^(docker|br-[\da-f]{12}$|veth|podman|cni|flannel|cali|lx[cd]br|incusbr|virbr|vboxnet|vmnet|tun|tap|wg|ppp|zt)/,
  // macOS
  /^(utun|ipsec|bridge1\d\d|vmenet|vnic|feth)/,
  // Windows. A Hyper-V switch with any other name may hold the real network.
  /^vEthernet \((WSL|Default Switch|Docker|nat\))|^Local Area Connection\*/,
  /virtualbox|vmware|vpn|wireguard|wintun|tap-|tailscale|zerotier|hamachi|nordlynx|mullvad|warp/i,
];
/** Windows may call any adapter "Ethernet 2". These are a tunnel's, TAP's, VirtualBox's, VMware's and Cisco's. */
const VIRTUAL_MAC = /^(00:00:00:00:00:00|00:ff:|0a:00:27:|00:50:56:c0:|00:05:9a:)/;
const WIRED_OR_WIRELESS = /^(en|eth|wl|bond|br\d|Ethernet|Wi-?Fi|WLAN)/;
/** The likeliest for a home router first. Docker takes its addresses from the last. */
const HOME_RANGES = [/^192\.168\./, /^10\./, /^172\.(1[6-9]|2\d|3[01])\./];

function kindRank(name: string, { address, mac }: NetworkInterfaceInfo): number {
  // An adapter gives itself such an address when it finds no network.
  if (address.startsWith('169.254.')) return 2;
  if (VIRTUAL_MAC.test(mac) || VIRTUAL_NAMES.some((pattern) => pattern.test(name))) return 3;
  return WIRED_OR_WIRELESS.test(name) ? 0 : 1;
}

function rangeRank(address: string): number {
  const index = HOME_RANGES.findIndex((range) => range.test(address));
  return index === -1 ? HOME_RANGES.length : index;
}

/** The IPv4 address that is likeliest to be on the home network. A virtual adapter's is the last resort. */
function networkAddress(interfaces: Interfaces): string | undefined {
  return Object.entries(interfaces)
    .flatMap(([name, entries = []]) =>
      entries
        .filter(({ family, internal }) => family === 'IPv4' && !internal)
        .map((entry) => ({ address: entry.address, kind: kindRank(name, entry) })),
    )
    .sort((a, b) => a.kind - b.kind || rangeRank(a.address) - rangeRank(b.address))[0]?.address;
}

/** Where this machine reaches a server that listens on `host`. */
export const localUrl = (host: string, port: number): string =>
  urlOf(isWildcard(host) ? '127.0.0.1' : host, port);

/** Where other machines reach it. */
export const networkUrl = (host: string, port: number, interfaces?: Interfaces): string =>
  urlOf(isWildcard(host) ? (networkAddress(interfaces ?? networkInterfaces()) ?? '127.0.0.1') : host, port);
