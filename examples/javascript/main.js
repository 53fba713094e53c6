import { ink } from "./filters.mojo";

const canvas = document.querySelector("canvas");
const slider = document.querySelector("input");
const context = canvas.getContext("2d", { willReadFrequently: true });

function draw(time) {
  context.fillStyle = "#fdf6e8";
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (let i = 0; i < 40; i++) {
    const [angle, distance] = [2.4 * i + time / 4000, 27 * Math.sqrt(i)];
    context.fillStyle = `hsl(${9 * i} 80% 65% / 0.6)`;
    context.beginPath();
    context.arc(320 + 1.5 * distance * Math.cos(angle), 200 + distance * Math.sin(angle), 42, 0, 2 * Math.PI);
    context.fill();
  }
  // Only the right half is filtered.
  const image = context.getImageData(320, 0, 320, canvas.height);
  ink(image.data, image.width, slider.valueAsNumber);
  context.putImageData(image, 320, 0);
  requestAnimationFrame(draw);
}
requestAnimationFrame(draw);
