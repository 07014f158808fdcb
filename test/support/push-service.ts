import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from "node:crypto";
import { receiver } from "./site.ts";

/** A push service on loopback, with one subscriber. It follows RFC 8291 and 8292 on its own, without the sender's library. */
export async function pushService() {
  const inbox = await receiver();
  const browser = createECDH("prime256v1");
  const browserKey = browser.generateKeys();
  const auth = randomBytes(16);

  function decrypt(body: Buffer) {
    const [salt, senderKey, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const info = Buffer.concat([Buffer.from("WebPush: info\0"), browserKey, senderKey]);
    const material = Buffer.from(hkdfSync("sha256", browser.computeSecret(senderKey), auth, info, 32));
    const derive = (name, length) =>
      Buffer.from(hkdfSync("sha256", material, salt, `Content-Encoding: ${name}\0`, length));
    const cipher = createDecipheriv("aes-128-gcm", derive("aes128gcm", 16), derive("nonce", 12)).setAuthTag(
      sealed.subarray(-16),
    );
    const padded = Buffer.concat([cipher.update(sealed.subarray(0, -16)), cipher.final()]);
    return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
  }

  function checkVapid(header: string) {
    const [, signed, signature, key] = /^vapid t=([\w-]+\.[\w-]+)\.([\w-]+), ?k=([\w-]+)$/.exec(header)!;
    const point = Buffer.from(key, "base64url");
    const jwk = { kty: "EC", crv: "P-256", x: point.toString("base64url", 1, 33), y: point.toString("base64url", 33) };
    const publicKey = { key: createPublicKey({ key: jwk, format: "jwk" }), dsaEncoding: "ieee-p1363" } as const;
    if (!verify("sha256", Buffer.from(signed), publicKey, Buffer.from(signature, "base64url"))) {
      throw new Error("Bad VAPID signature");
    }
    return { key, ...JSON.parse(Buffer.from(signed.split(".")[1], "base64url").toString()) };
  }

  /** The strictest service's rules: Mozilla's size for Android, and Apple's one token an hour. */
  inbox.answer = ({ headers, bytes }) => {
    if (!headers.ttl || headers["content-encoding"] !== "aes128gcm") return 400;
    if (headers.authorization !== inbox.attempts[0].headers.authorization) return 403;
    return bytes.length < 2800 ? 201 : 413;
  };

  return {
    inbox,
    subscription: {
      endpoint: `${inbox.url}/push/1`,
      keys: { p256dh: browserKey.toString("base64url"), auth: auth.toString("base64url") },
    },
    received: () =>
      inbox.accepted.map(({ headers, bytes }) => ({
        headers,
        size: bytes.length,
        vapid: checkVapid(headers.authorization),
        data: decrypt(bytes),
      })),
  };
}
