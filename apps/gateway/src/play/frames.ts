// WebSocket text frames, as in RFC 6455, section 5.2, that hold engine.io packets.

const FINAL_TEXT_FRAME = 0x81;
const TWO_BYTE_LENGTH = 126;
const EIGHT_BYTE_LENGTH = 127;

export const ENGINE_MESSAGE = '4';
const SOCKET_EVENT = '2';

/** A frame with its head written, and room for `length` bytes at its end. */
function emptyFrame(length: number): Buffer {
  const extraBytes = length < TWO_BYTE_LENGTH ? 0 : length <= 0xffff ? 2 : 8;
  const frame = Buffer.allocUnsafe(2 + extraBytes + length);
  frame[0] = FINAL_TEXT_FRAME;
  frame[1] = extraBytes === 0 ? length : extraBytes === 2 ? TWO_BYTE_LENGTH : EIGHT_BYTE_LENGTH;
  if (extraBytes === 2) frame.writeUInt16BE(length, 2);
  if (extraBytes === 8) frame.writeBigUInt64BE(BigInt(length), 2);
  return frame;
}

export function frameOf(text: string): Buffer {
  const length = Buffer.byteLength(text);
  const frame = emptyFrame(length);
  frame.write(text, frame.length - length);
  return frame;
}

/** The frame of `text`, with `bytes` put in after the first `marker`. */
export function splicedFrame(text: string, marker: string, bytes: readonly Buffer[]): Buffer {
  const cut = text.indexOf(marker) + marker.length;
  const parts = [Buffer.from(text.slice(0, cut)), ...bytes, Buffer.from(text.slice(cut))];
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const frame = emptyFrame(length);
  parts.reduce((at, part) => at + part.copy(frame, at), frame.length - length);
  return frame;
}

/** What `socket.emit(name, message)` would send. */
export const eventFrame = (name: string, message: object): Buffer =>
  frameOf(ENGINE_MESSAGE + SOCKET_EVENT + JSON.stringify([name, message]));
