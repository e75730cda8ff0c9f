export interface Calibration {
  readonly scale: number;
  readonly bias: number;
}

export function calibrated(logit: number, { scale, bias }: Calibration): number {
  return 1 / (1 + Math.exp(-(scale * logit + bias)));
}
