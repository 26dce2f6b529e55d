import { C, type Diagnostic } from "./api.js";

const SEVERITIES = ["note", "warning", "error"];

/** As the command prints it. It may quote a file, so show it as text and never as markup. */
export function formatDiagnostic({ file, line, column, severity, message, code }: Diagnostic): string {
  const place = [file, line, line && column].filter(Boolean).join(":");
  return `${place && `${place}: `}${SEVERITIES[severity]}: ${message} [${code}]`;
}

/** A call failed, and changed nothing. */
export class RigsimError extends Error {
  override name = "RigsimError";

  /** `status` is one of `C.ERROR_*`. If there are errors among the diagnostics, they are the message. */
  constructor(summary: string, readonly status: number, readonly diagnostics: Diagnostic[] = []) {
    super(diagnostics.filter(({ severity }) => severity === C.SEVERITY_ERROR).map(formatDiagnostic).join("\n") || summary);
  }
}

/** @internal A fault of a file as a whole. */
export function fileError(status: number, file: string, code: string, message: string): RigsimError {
  return new RigsimError(message, status, [{ severity: C.SEVERITY_ERROR, line: 0, column: 0, file, code, message }]);
}
