#!/usr/bin/env node
// `npx cairn`: the program in engine/cli, built as wasm. It reads its own files and sets the exit code.
import { argv } from 'node:process';
import runCommand from '../../dist/command.js';

await runCommand({ arguments: argv.slice(2) });
