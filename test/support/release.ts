// The working tree as a user would get it: a tarball and a git repository, both served on loopback.
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const CHECKOUT = resolve(import.meta.dir, "../..");
/** The Bun that set-up uses. An older one, which may be running the tests, cannot read the lock file. */
export const SETUP_BUN = join(CHECKOUT, "node_modules/.bin/bun");
const NETWORK_VARIABLES = /^(https?_proxy|node_extra_ca_certs|ssl_cert_(file|dir))$/i;

export async function execute(command, options) {
  const child = Bun.spawn(command, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr, exitCode] = await Promise.all([
    child.stdout.text(),
    child.stderr.text(),
    child.exited,
  ]);
  return { exitCode, stdout, stderr };
}

/** Gives the command's output, and throws if it fails. */
export async function succeed(command, options) {
  const { exitCode, stdout, stderr } = await execute(command, options);
  if (exitCode !== 0) throw new Error(`${command.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout.trim();
}

export async function serveRelease() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "verdict-release-")));
  const tarball = join(root, "served/releases/omp-verdict.tgz");
  const [installEnv] = await Promise.all([
    accessToPackages(join(root, "cache")),
    pack(tarball),
    commitWorkingTree(join(root, "served/source/omp-verdict.git"), root),
  ]);
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const file = Bun.file(join(root, "served", new URL(request.url).pathname));
      return (await file.exists()) ? new Response(file) : new Response(null, { status: 404 });
    },
  });
  return {
    root,
    tarball,
    tarballUrl: `${server.url}releases/omp-verdict.tgz`,
    gitUrl: `${server.url}source/omp-verdict.git`,
    /** For the install step alone. */
    installEnv,
    stop() {
      server.stop(true);
      rmSync(root, { recursive: true, force: true });
    },
  };
}

function pack(tarball) {
  mkdirSync(dirname(tarball), { recursive: true });
  return succeed([SETUP_BUN, "pm", "pack", "--gzip-level", "1", "--filename", tarball], {
    cwd: CHECKOUT,
  });
}

/** Makes a bare repository that git can clone from a plain file server. */
async function commitWorkingTree(repository, home) {
  mkdirSync(repository, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: home, GIT_DIR: repository };
  const git = (...args) => succeed(["git", ...args], { cwd: CHECKOUT, env });
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  await git("init", "--bare");
  await git("config", "core.compression", "0");
  await git("--work-tree=.", "add", "--all");
  await git("--work-tree=.", ...identity, "commit", "--message", "Release");
  await git("repack", "-ad", "--window=0");
}

/** This machine's registry, and a cache that links to its packages, so that ours is not left among them. */
async function accessToPackages(cache) {
  const [registry, machineCache] = await Promise.all([
    succeed(["npm", "config", "get", "registry"], { cwd: CHECKOUT }),
    succeed([process.execPath, "pm", "cache"], { cwd: CHECKOUT }),
  ]);
  mkdirSync(cache);
  mkdirSync(machineCache, { recursive: true });
  for (const name of readdirSync(machineCache).filter((entry) => entry.includes("@")))
    symlinkSync(join(machineCache, name), join(cache, name));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK_VARIABLES.test(name))),
    NO_PROXY: ["127.0.0.1", process.env.NO_PROXY ?? process.env.no_proxy].filter(Boolean).join(),
    NPM_CONFIG_REGISTRY: registry,
    BUN_INSTALL_CACHE_DIR: cache,
  };
}
