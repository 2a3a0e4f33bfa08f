import { setFlagsFromString } from 'node:v8';

// These hold for the whole process, so only the command sets them, never a library. Call them once the command's code
// has loaded: Node compiles its own modules afresh after a flag has changed.

/** By default V8 lets the heap grow to four times what is alive before it collects, and a pass makes much garbage. */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=50');
}

/**
 * Optimising the HTTP parser, which is WebAssembly, takes more memory and time than it saves. The decoder of `.zst`
 * logs is WebAssembly too and does gain, so this is not for commands that read logs.
 */
export function leaveWasmUnoptimised(): void {
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
}

/**
 * Records come in so many shapes that V8 compiles the readers again and again, in each thread. With their callees
 * inlined, that takes a fifth of a scan's processor time, which the quicker code does not win back.
 */
export function compileWithoutInlining(): void {
  setFlagsFromString('--no-turbo-inlining');
}
