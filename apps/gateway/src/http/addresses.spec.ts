import { describe, expect, it } from '@jest/globals';
import { networkUrl } from './addresses.js';

const TUNNEL = '00:00:00:00:00:00';
type Adapter = [name: string, address: string, mac?: string];

function addressOf(...adapters: Adapter[]): string {
  const entries = adapters.map(([name, address, mac = '3c:22:fb:01:02:03']) => [
    name,
    [
      { family: 'IPv6', internal: false, address: 'fe80::1', mac },
      { family: 'IPv4', internal: false, address, mac },
    ],
  ]);
  const lo = [{ family: 'IPv4', internal: true, address: '127.0.0.1', mac: TUNNEL }];
  return new URL(networkUrl('0.0.0.0', 3000, { lo, ...Object.fromEntries(entries) })).hostname;
}

describe('the address in an invite', () => {
  it.each<Adapter>([
    ['docker0', '172.17.0.1'],
    ['br-3f1c9a7be204', '192.168.16.1'],
    ['virbr0', '192.168.122.1'],
    ['vboxnet0', '192.168.56.1'],
    ['tun0', '10.8.0.6', TUNNEL],
    ['office', '192.168.77.2', TUNNEL],
    ['tailscale0', '100.101.102.103', TUNNEL],
    ['ztks5abcde', '192.168.191.4'],
    ['utun4', '192.168.200.7', TUNNEL],
    ['bridge100', '192.168.64.1'],
    ['vEthernet (WSL (Hyper-V firewall))', '192.168.208.1'],
    ['vEthernet (Default Switch)', '192.168.80.1'],
    ['VMware Network Adapter VMnet8', '192.168.40.1'],
    ['OpenVPN TAP-Windows6', '192.168.9.2'],
    ['Local Area Connection* 10', '192.168.137.1'],
    ['Ethernet 3', '192.168.56.1', '0a:00:27:00:00:0c'],
    ['Ethernet 4', '192.168.9.2', '00:ff:1a:2b:3c:4d'],
    ['Ethernet 2', '169.254.3.4'],
  ])('is not that of %s', (...virtual) => {
    for (const name of ['eth0', 'wlp3s0', 'br0', 'en0', 'Wi-Fi', 'vEthernet (External)', 'イーサネット'])
      for (const home of ['192.168.1.20', '10.0.0.20', '172.20.10.2']) {
        expect([name, addressOf(virtual, [name, home])]).toEqual([name, home]);
        expect([name, addressOf([name, home], virtual)]).toEqual([name, home]);
      }
  });

  it("prefers a home router's range, and then an adapter that it knows to one that it does not", () => {
    expect(addressOf(['eth0', '203.0.113.9'], ['eth1', '10.1.2.3'], ['wlan0', '192.168.0.5'])).toBe(
      '192.168.0.5',
    );
    expect(addressOf(['newbridge', '192.168.5.1'], ['eth0', '10.1.2.3'])).toBe('10.1.2.3');
  });

  it('is a virtual one only if there is no other, and loopback if there is none', () => {
    expect(addressOf(['tailscale0', '100.101.102.103', TUNNEL])).toBe('100.101.102.103');
    expect(addressOf()).toBe('127.0.0.1');
  });

  it('is the one that the server was told to listen on', () => {
    expect(networkUrl('10.8.0.6', 3000, {})).toBe('http://10.8.0.6:3000');
  });
});
