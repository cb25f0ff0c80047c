/** Why a call was refused. The codes are stable; the messages are for people. */
export type ErrorCode =
  | 'invalid-input'
  | 'invalid-option'
  | 'invalid-parameter'
  | 'invalid-model'
  | 'insufficient-data'
  | 'numerical-failure'
  | 'limit-exceeded'
  | 'not-initialized'
  | 'unsupported-environment'
  | 'worker-failed';

/** The one kind of error that kriglet throws. */
export class KrigletError extends Error {
  override readonly name = 'KrigletError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
