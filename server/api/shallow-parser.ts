import { Decoder, Encoder, type Packet } from "socket.io-parser";

/** No command comes near it. JSON.parse takes seconds over a few million levels. */
const DEEPEST = 100;
/** A shorter frame is quick to parse, however it is nested. */
const LONG = 16 * 1024;
/** A packet's type and namespace, which are not JSON. */
const HEADER = /^\d(\d+-)?(\/[^,]*,)?/;

/**
 * The JSON with a text of the same length in place of whatever is nested too deeply. Its command
 * is then refused for its size or its fields, and the others in its frame are answered.
 */
export function flattened(json: string): string {
  let [result, copied, depth, inText] = ["", 0, 0, false];
  for (let at = HEADER.exec(json)?.[0].length ?? 0; at < json.length; at++) {
    const character = json[at];
    if (inText) {
      if (character === "\\") at++;
      else inText = character !== '"';
    } else if (character === '"') inText = true;
    else if (character === "[" || character === "{") {
      if (++depth !== DEEPEST) continue;
      result += json.slice(copied, at);
      copied = at;
    } else if ((character === "]" || character === "}") && depth-- === DEEPEST) {
      result += `"${" ".repeat(at - copied - 1)}"`;
      copied = at + 1;
    }
  }
  // One that never closes is no JSON, with or without its end.
  return depth >= DEEPEST ? result : result + json.slice(copied);
}

class ShallowDecoder extends Decoder {
  override add(data: unknown) {
    super.add(typeof data === "string" && data.length > LONG ? flattened(data) : data);
  }
}

/** Nothing that we send is binary, and looking for it took half as long as writing the JSON. */
class JsonEncoder extends Encoder {
  override encode(packet: Packet) {
    return [(this as unknown as { encodeAsString(packet: Packet): string }).encodeAsString(packet)];
  }
}

export const shallowParser = { Encoder: JsonEncoder, Decoder: ShallowDecoder };
