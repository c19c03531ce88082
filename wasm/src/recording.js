// Recording a world. The engine's recording outlives stopRecording(), so that its digest can still be read.
import * as c from '../../dist/engine.js';
import { begin, finish, refusal } from './bridge/call.js';
import { copyBytes } from './bridge/memory.js';
import { hexDigits } from './bridge/values.js';

/** @import { WorldState } from './world-state.js' */

/** @param {WorldState} owner */
export function startRecording(owner) {
  begin('startRecording');
  const recording = finish(c.cairn_create_recording());
  if (c.cairn_start_recording(owner.id, recording) === c.CAIRN_OK) {
    c.cairn_destroy_recording(owner.recording);
    owner.recording = recording;
  } else {
    c.cairn_destroy_recording(recording);
  }
  finish();
}

/** @param {WorldState} owner */
export function stopRecording(owner) {
  begin('stopRecording');
  finish(c.cairn_stop_recording(owner.id));
  return takeBytes(latestRecording(owner));
}

/** @param {WorldState} owner */
export function drainRecording(owner) {
  begin('drainRecording');
  owner.requireLive();
  return takeBytes(latestRecording(owner));
}

/** @param {number} recording */
function takeBytes(recording) {
  const bytes = copyBytes(c.cairn_recording_data(recording) >>> 0, c.cairn_recording_size(recording) >>> 0);
  c.cairn_recording_discard_data(recording);
  return bytes;
}

/** @param {WorldState} owner */
export function recordingDigest(owner) {
  begin('getRecordingDigest');
  owner.requireLive();
  return hexDigits(c.cairn_recording_digest(latestRecording(owner)));
}

/** @param {WorldState} owner */
function latestRecording(owner) {
  if (owner.recording === 0) throw refusal('the world has no recording; call startRecording() first');
  return owner.recording;
}
