// `npm run docs:machines`. An argument names another file to write the page to.
import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { findMachines, machineFiles } from './find-machines';
import { pageOf } from './page';

const PAGE = 'docs/machines.md';

const page = pageOf(await findMachines(machineFiles()));
const options = { ...(await resolveConfig(PAGE)), filepath: PAGE };
writeFileSync(process.argv[2] ?? PAGE, await format(page, options));
