// The package as a user gets it: packed, installed outside the checkout, then checked, bundled and run.
//
// Each test file is a process of its own, so the subjects are modules of this one, to share an install and a browser.
import { after, before, describe } from 'node:test';
import { closeBrowser } from './browser.js';
import { testContents } from './contents.js';
import { testExamples } from './examples.js';
import { testHosts } from './hosts.js';
import { testNode } from './node.js';
import { installTarball, removeProject } from './project.js';
import { testTypes } from './types.js';

before(installTarball);
after(closeBrowser);
after(removeProject);

describe('the tarball', testContents);
describe('the declarations', testTypes);
describe('in Node', testNode);
describe('in a browser', testHosts);
describe('the examples', testExamples);
