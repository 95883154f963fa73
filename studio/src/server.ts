// The routes of src/studio/server.h. The page's address holds the token, so paths are relative.
import { Signal } from "./dom";

export type Triple = [number, number, number];
export type Pair = [string, string];

export interface Parameter {
  name: string;
  type: "number" | "integer" | "boolean" | "choice" | "color" | "numbers" | "string";
  unit: string;
  default: string;
  min: number | null;
  max: number | null;
  choices: string[] | null;
  help: string;
}

export interface Input { name: string; help: string }
export interface Recipe { about: string; parameters: Parameter[]; inputs: Input[]; options: Record<string, string> }
export interface Flag { name: string; usage: string | null; help: string; group: string; modelsOnly: boolean }
export interface FolderFile { path: string; kind: "recipe" | "model" | "other"; bytes: number }
export interface Listing { files: FolderFile[]; complete: boolean }

export interface Home extends Listing {
  folder: string;
  folderId: string;
  source: string | null;
  uploadLimit: number;
  modelExtensions: string[];
  formats: string[];
  flags: Flag[];
  catalogue: { name: string; about: string }[];
}

/** Places are in the glTF's frame. `marks` has three points for each triangle. */
export interface Finding { part: string | null; message: string; minor: boolean; place: Triple | null; marks: Triple[] }

export interface Budget {
  name: string;
  status: "pass" | "warn" | "fail" | "skip";
  measured: string;
  limit: string;
  advice: string | null;
  findings: Finding[];
  unlisted: number;
}

export interface Verdict { exit: number; triangles: number; drawCalls: number; textureBytes: number; fileBytes: number; budgets: Budget[] }

/** `unsaved` has the paths and texts of files that stand in for those on the disk. */
export interface Order { source: string; flags: Pair[]; unsaved: Pair[] }
type Job = Order & { lane: string };
export interface Built { recipe?: Recipe; verdict?: Verdict; read: Pair[]; notes: string[] }

export interface Site {
  curves: Record<string, { points: Triple[]; closed: boolean }[]>;
  terrain?: { low: Triple; high: Triple; side: number };
}

/** What each route is asked, and what it answers. */
interface Routes {
  home: [{ filesOnly?: boolean }, Home];
  read: [{ path: string }, { text: string; version: string }];
  save: [{ path: string; version: string }, { version: string; conflict?: boolean }];
  vacancy: [{ stem: string; ending: string }, { path: string }];
  copy: [{ source: string }, { path: string }];
  poll: [{ paths: string[]; of: string }, { versions: string[]; stage: string | null }];
  cancel: [{ lane: string }, object];
  geometry: [Job, Built];
  textures: [Job, Built];
  build: [Job, Built];
  check: [Job, Built];
  export: [Job & { replace: boolean }, Built & { written: string[]; taken: string[] }];
  command: [Order, { command: string }];
  site: [Job, Site];
}

export type Answer<R extends keyof Routes> = Routes[R][1] & { error?: string; cancelled?: boolean; bytes: ArrayBuffer };

export class Unreachable extends Error {
  constructor() {
    super("The studio has stopped.");
  }
}

export const connection = { alive: true, changed: new Signal() };

function setAlive(alive: boolean): void {
  if (connection.alive === alive) return;
  connection.alive = alive;
  connection.changed.emit();
}

/** A job that fails still answers, with `error`. It throws only if no server of this run answers. */
export async function send<R extends keyof Routes>(route: R, asked: Routes[R][0], upload?: Blob | string): Promise<Answer<R>> {
  const line = `${JSON.stringify(asked)}\n`;
  const body = upload instanceof Blob ? new Blob([line, upload]) : line + (upload ?? "");
  const reply = await fetch(route, { method: "POST", body, keepalive: route === "cancel" })
    .then((response) => (response.ok ? response.arrayBuffer() : null), () => null);
  setAlive(reply !== null);
  if (!reply) throw new Unreachable();
  const end = new Uint8Array(reply).indexOf(10);
  return { ...JSON.parse(new TextDecoder().decode(reply.slice(0, end))), bytes: reply.slice(end + 1) };
}

/** The same for a job, which is sent again if an older one reached the server later and cancelled it. */
export async function sendWhile<R extends keyof Routes>(isWanted: () => boolean, route: R, asked: Routes[R][0]): Promise<Answer<R>> {
  const answer = await send(route, asked);
  return answer.cancelled && isWanted() ? sendWhile(isWanted, route, asked) : answer;
}

/** Like `send`, but any error is thrown. */
export async function ask<R extends keyof Routes>(route: R, asked: Routes[R][0], upload?: Blob | string): Promise<Answer<R>> {
  const answer = await send(route, asked, upload);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** Saves under a name that no file has yet. */
export async function saveAsNew(stem: string, ending: string, content: Blob | string): Promise<{ path: string; version: string }> {
  const { path } = await ask("vacancy", { stem, ending });
  const { version } = await ask("save", { path, version: "" }, content);
  return { path, version };
}

const page = crypto.randomUUID();

/** A job cancels the one before it in its lane. Each tab has lanes of its own. */
export function lane(name: "view" | "site" | "curves" | "export"): string {
  return `${page} ${name}`;
}
