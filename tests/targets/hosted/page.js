// Runs the job in the page's address, on the main thread or in a worker, and posts the report to the server.
const job = JSON.parse(new URLSearchParams(location.search).get('job'));

function runInWorker() {
  const worker = new Worker('/build/targets/bundle/worker.js', { type: 'module' });
  worker.postMessage(job);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(`The worker failed: ${message}`));
  });
}

async function runHere() {
  const { runJob } = await import('./job.js');
  return runJob(job);
}

const report = await (job.inWorker ? runInWorker() : runHere()).catch((error) => ({ error: `${error}` }));
await fetch('/report', { method: 'POST', body: JSON.stringify(report) });
