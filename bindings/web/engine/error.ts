export type ErrorKind = "syntax" | "board" | "move" | "state" | "file" | "too-large" | "limit" | "internal";

/** Bad input, or a limit. `hint` often says what to do. */
export class TileshError extends Error {
  override readonly name = "TileshError";

  constructor(
    message: string,
    readonly kind: ErrorKind,
    readonly hint: string | null = null,
  ) {
    super(message);
  }
}
