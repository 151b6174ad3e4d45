// Something said about one line of a file, shown under that line.

export interface Remark {
  path: string;
  /** Counted from 1. */
  line: number;
  message: string;
}
