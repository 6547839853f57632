/**
 * The page's end of the worker.
 *
 * Stop interrupts a command as Ctrl-C does. A worker that does not heed that, or that crashes, is ended, and the next
 * starts from the snapshot that came after the last command.
 */

import type { FromWorker, Services, Snapshot, ToWorker, Update } from "./protocol";

const PATIENCE_MS = 1500;

export class Stopped extends Error {}

export interface Listener {
  update(update: Update): void;
  progress(text: string): void;
}

export class Engine {
  snapshot: Snapshot | null = null;
  /** The files that were opened or written, for the next worker. */
  private readonly files = new Map<string, Uint8Array>();
  private worker: Worker | undefined;
  private waiting: { resolve(result: unknown): void; reject(error: Error): void } | undefined;
  /** The address that the running command keeps checking. */
  private lease: string | undefined;

  constructor(private readonly listener: Listener) {}

  /** Asks for a service. The one before must have ended. */
  async ask<Name extends keyof Services>(
    service: Name,
    ...values: Parameters<Services[Name]>
  ): Promise<ReturnType<Services[Name]>> {
    await this.start();
    return (await this.send({ service, values })) as ReturnType<Services[Name]>;
  }

  async execute(commands: string): Promise<void> {
    const lease = (this.lease = URL.createObjectURL(new Blob(["."])));
    try {
      await this.ask("execute", commands, lease);
    } finally {
      URL.revokeObjectURL(lease);
      this.lease = undefined;
    }
  }

  async addFile(name: string, bytes: Uint8Array): Promise<void> {
    await this.ask("addFile", name, bytes);
    this.files.set(name, bytes);
  }

  stop(): void {
    const lease = this.lease;
    if (lease === undefined) return;
    URL.revokeObjectURL(lease);
    setTimeout(() => {
      if (this.lease === lease) this.end(new Stopped());
    }, PATIENCE_MS);
  }

  /** Starts a worker, unless one is running. */
  private async start(): Promise<void> {
    if (this.worker) return;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
      if (this.worker === worker) this.receive(data);
    });
    worker.addEventListener("error", () => {
      if (this.worker === worker) this.end(new Error("the page's worker could not be run"));
    });
    this.worker = worker;
    for (const file of this.files) await this.send({ service: "addFile", values: file });
    if (this.snapshot) await this.send({ service: "restore", values: [this.snapshot] });
  }

  private send(message: ToWorker): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.worker?.postMessage(message);
    });
  }

  private receive(message: FromWorker): void {
    switch (message.kind) {
      case "update":
        for (const [name, text] of message.update.files) this.files.set(name, new TextEncoder().encode(text));
        this.listener.update(message.update);
        this.snapshot = message.update.snapshot ?? this.snapshot;
        break;
      case "progress":
        this.listener.progress(message.text);
        break;
      case "done":
        this.waiting?.resolve(message.result);
        this.waiting = undefined;
        break;
      case "crashed":
        this.end(new Error(message.message));
    }
  }

  private end(reason: Error): void {
    this.worker?.terminate();
    this.waiting?.reject(reason);
    this.worker = this.waiting = undefined;
  }
}
