// Bytes as text, which is how they travel in the page's messages.

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const built = Uint8Array as { fromBase64?: (text: string) => Uint8Array<ArrayBuffer> };
  if (built.fromBase64) return built.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export async function gunzipped(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  const stream = new Response(fromBase64(base64)).body!.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export function toBase64(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error ?? new Error("The file cannot be read."));
    reader.readAsDataURL(file.slice(0, file.size, "application/octet-stream"));
  });
}
