/** The directories that give a path its meaning. Each is listed in every form that it has, spelled and real. */
export interface Layout {
  /** The calling agent's working directory. */
  readonly cwd: string;
  /** Empty when the working directory is home, above it, or a system directory. */
  readonly project: readonly string[];
  readonly home: readonly string[];
  readonly temp: readonly string[];
  /** macOS's per-user temp tree, which lies under /var and yet is no system directory. */
  readonly userTemp: readonly string[];
  readonly agentDir: readonly string[];
  /** The root of the repository's main checkout, or `cwd` outside a repository. Grants belong to it. */
  readonly repository: string;
  /** `cwd`, relative to the root of its own checkout. */
  readonly directory: string;
}
