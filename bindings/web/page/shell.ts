/**
 * Runs commands one at a time, and shows their results. The prompt, the buttons and the board all come through here.
 */

import { Activity } from "./activity";
import { byId } from "./dom";
import { Engine, Stopped } from "./engine";
import type { Snapshot, Update, View } from "./protocol";
import type { Record } from "./result";
import { clearResult, offer, showResult, tell } from "./result";
import { Sessions } from "./sessions";
import { keepFile } from "./storage";
import { Transcript } from "./transcript";

const INTERRUPTED = 130;

/** What a command came from. The result of one that was typed is shown only in the transcript. */
export type Origin = "typed" | "button" | "move";

export class Shell {
  readonly transcript = new Transcript();
  readonly sessions = new Sessions();
  readonly engine = new Engine({
    update: (update): void => {
      this.show(update);
    },
    progress: (text): void => {
      this.activity.report(text);
    },
  });
  view: View | null = null;
  /** The JSON of the last command. */
  record: Record = {};
  /** How many things the user has asked for. A long task compares it, to see whether it should give way. */
  requests = 0;

  private readonly activity = new Activity();
  private readonly prompt = byId("prompt", HTMLSpanElement);
  private queue: Promise<unknown> = Promise.resolve();
  private pending = 0;
  /** Each Stop drops the tasks that were waiting. */
  private stops = 0;
  private dropped = 0;
  private exitStatus = 0;
  private origin: Origin = "button";
  private hasWarnedOfStorage = false;

  constructor(private readonly draw: (view: View, record: Record) => void) {}

  /** Does something that the user asked for, after all that they asked for before. */
  request<T>(task: () => Promise<T>): Promise<T | undefined> {
    this.requests += 1;
    this.activity.addWaiting(1);
    return this.enqueue(() => {
      this.activity.addWaiting(-1);
      this.origin = "button";
      clearResult();
      return task();
    });
  }

  /** Shows a command and runs it, within a task. Returns whether it succeeded. */
  async run(command: string, origin: Origin = "button"): Promise<boolean> {
    this.transcript.echo(this.prompt.textContent, command, origin === "move");
    [this.exitStatus, this.origin, this.record] = [0, origin, {}];
    await this.activity.during(this.engine.execute(command));
    if (this.exitStatus === INTERRUPTED) throw new Stopped();
    return this.exitStatus === 0;
  }

  /** Runs typed text. Returns false instead if it needs more lines, as a board in rows does. */
  type(text: string): Promise<boolean> {
    return new Promise((resolve) => {
      void this.request(async () => {
        const isFinished = !(await this.engine.ask("isUnfinished", text));
        resolve(isFinished);
        if (isFinished) await this.run(text, "typed");
      }).then(() => {
        resolve(true);
      });
    });
  }

  complete(line: string): Promise<[kept: string, words: string[]] | undefined> {
    return this.enqueue(() => this.engine.ask("complete", line));
  }

  /** Makes a session the current one, within a task. The one before stays among those that are kept. */
  async switchTo(snapshot: Snapshot): Promise<void> {
    this.sessions.leave();
    if (await this.engine.ask("restore", snapshot)) this.transcript.say(["faint", "An earlier session is back."]);
    else tell("That session could not be read.", "bad");
  }

  stop(): void {
    this.stops += 1;
    this.requests += 1;
    this.dropped = this.activity.waiting;
    this.activity.addWaiting(-this.dropped);
    this.engine.stop();
  }

  enqueue<T>(task: () => Promise<T>): Promise<T | undefined> {
    const stops = this.stops;
    this.setPending(1);
    const result = this.queue
      .then(() => (stops === this.stops ? task() : undefined))
      .catch((error: unknown) => {
        this.tellOf(error);
        return undefined;
      })
      .finally(() => {
        this.setPending(-1);
      });
    this.queue = result;
    return result;
  }

  private setPending(change: number): void {
    this.pending += change;
    document.body.dataset.busy = String(this.pending > 0);
  }

  private show(update: Update): void {
    const { view, snapshot } = update;
    [this.exitStatus, this.prompt.textContent] = [update.exitStatus, update.prompt];
    [this.view, this.record] = [view, JSON.parse(update.record || "{}") as Record];
    this.transcript.print(update);
    if (view) this.draw(view, this.record);
    if (this.origin !== "button") this.transcript.announce(update.spans);
    if (this.origin !== "typed" && update.exitStatus !== INTERRUPTED) showResult(update, this.record);
    for (const file of update.files) void keepFile(file);
    if (update.replacesSession) this.leaveSession();
    if (view) this.store(snapshot, view);
  }

  private leaveSession(): void {
    const earlier = this.engine.snapshot;
    this.sessions.leave();
    if (earlier) offer("Back to the earlier session", () => void this.request(() => this.switchTo(earlier)));
  }

  private store(snapshot: Snapshot | null, { name, solved }: View): void {
    const step = /#(\d+)/.exec(this.prompt.textContent)?.[1] ?? "0";
    const isKept =
      snapshot !== null && this.sessions.store(snapshot, `${name}, ${solved ? "solved at " : ""}step ${step}`);
    if (!isKept && !this.hasWarnedOfStorage)
      tell("The browser cannot keep this session. Save writes it to a file.", "warning");
    this.hasWarnedOfStorage = !isKept;
  }

  private tellOf(error: unknown): void {
    if (error instanceof Stopped) {
      const rest = this.dropped > 0 ? " The commands that were waiting have not been run." : "";
      this.sayInBoth("warning", `Stopped. The board and its history are kept.${rest}`);
      return;
    }
    const cause = error instanceof Error ? error.message : String(error);
    if (this.view) {
      const advice = "If the memory ran out, try a smaller puzzle, or the installed tilesh.";
      this.sayInBoth("bad", `The engine failed: ${cause}. The board and its history are kept. ${advice}`);
      return;
    }
    this.sayInBoth("bad", `The engine could not be started: ${cause}.`);
    offer("Retry", () => {
      location.reload();
    });
  }

  private sayInBoth(style: string, text: string): void {
    this.transcript.say([style, text]);
    tell(text, style);
  }
}
