// A small bar chart, in its canvas's CSS colour.

/**
 * @param {HTMLCanvasElement} chart
 * @param {number[]} values
 * @param {{ barCount: number, range: number }} scale
 */
export function drawBars(chart, values, { barCount, range }) {
  const context = chart.getContext('2d');
  if (!context) return;

  const barWidth = chart.width / barCount;
  context.clearRect(0, 0, chart.width, chart.height);
  context.fillStyle = getComputedStyle(chart).color;
  values.forEach((value, i) => {
    context.fillRect(i * barWidth, chart.height, barWidth, (-chart.height * value) / range);
  });
}
