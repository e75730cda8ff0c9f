// Runs before every worker's own module.

// A worker shares omp's standard output, which carries its terminal UI, its JSON or its RPC.
for (const method of Object.keys(console)) Reflect.set(console, method, () => {});
