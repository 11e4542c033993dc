import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { fromRoot } from '../../../src/tooling/setup/project.js';

export type Settings = Record<string, string>;

/** The built `prilavok` command on a data folder and a port of its own. */
export class ServerProcess {
  readonly dataDir = mkdtempSync(join(tmpdir(), 'prilavok-'));
  private port = '0';
  private child?: ChildProcess;

  constructor(
    private readonly settings: Settings = {},
    private readonly main = fromRoot('dist/server/main.js'),
  ) {}

  get pid() {
    return this.child?.pid;
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** After a stop, comes back on the same port and folder. */
  async start(settings: Settings = {}) {
    // The developer's own settings stay out, whether in the environment or in `.env`.
    const { PATH, SystemRoot } = process.env;
    // The assistant keeps quiet in journeys that do not ask for it.
    const own = {
      PATH,
      SystemRoot,
      ASSISTANT_DELAY_MS: '600000',
      PORT: this.port,
      DATA_DIR: this.dataDir,
    };
    const child = spawn(process.execPath, [this.main], {
      cwd: this.dataDir,
      env: { ...own, ...this.settings, ...settings },
    });
    this.child = child;
    this.port = await new Promise<string>((resolve, reject) => {
      let output = '';
      const read = (text: string) => {
        output += text;
        const port = /http:\/\/[\w.]+:(\d+)\D/.exec(output)?.[1];
        if (port) resolve(port);
      };
      child.stdout.setEncoding('utf8').on('data', read);
      child.stderr.setEncoding('utf8').on('data', read);
      child.once('close', () => reject(new Error(`The server did not start:\n${output}`)));
    });
  }

  /** Another `prilavok` command on the same folder. Gives its output, or rejects if it fails. */
  async run(args: string[], input = '', settings: Settings = {}) {
    const { PATH, SystemRoot } = process.env;
    const command = promisify(execFile)(process.execPath, [this.main, ...args], {
      cwd: this.dataDir,
      env: { PATH, SystemRoot, DATA_DIR: this.dataDir, ...settings },
    });
    command.child.stdin?.end(input);
    return (await command).stdout;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const { child } = this;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, 'exit');
  }

  async restart(settings: Settings = {}) {
    await this.stop();
    await this.start(settings);
  }

  async dispose() {
    await this.stop('SIGKILL');
    rmSync(this.dataDir, { recursive: true, force: true });
  }
}
