// A plot of one value over the run, with a cursor at the frame on show.
"use strict";

const MARGIN = { left: 44, right: 12, top: 26, bottom: 20 };

// 1, 2 or 5 times a power of ten, that cuts a span into at most `count` parts.
function roundStep(span, count) {
  const power = 10 ** Math.floor(Math.log10(span / count));
  return power * [1, 2, 5, 10].find((factor) => factor * power * count >= span);
}

class Plot {
  constructor(canvas, title, colour, format) {
    this.canvas = canvas;
    this.title = title;
    this.colour = colour;
    this.format = format;
  }

  show(values, seconds) {
    const low = values.reduce((a, b) => Math.min(a, b), 0);
    const high = values.reduce((a, b) => Math.max(a, b), 1);
    const step = Math.max(roundStep(high - low, 4), values.every(Number.isInteger) ? 1 : 0);
    this.values = values;
    this.seconds = seconds;
    this.step = step;
    this.low = Math.floor(low / step) * step;
    this.high = Math.ceil(high / step) * step;
  }

  // Both of these take or give a share of the run, from 0 to 1.
  x(share) {
    return MARGIN.left + share * (this.canvas.clientWidth - MARGIN.left - MARGIN.right);
  }

  shareAt(x) {
    return clamp((x - this.x(0)) / (this.x(1) - this.x(0)), 0, 1);
  }

  y(value) {
    const height = this.canvas.clientHeight - MARGIN.top - MARGIN.bottom;
    return MARGIN.top + height * (this.high - value) / (this.high - this.low);
  }

  drawAxes(context) {
    const tidy = (value) => String(Number(value.toPrecision(6)));
    context.font = "11px system-ui, sans-serif";
    context.textAlign = "right";
    for (let value = this.low; value <= this.high + this.step / 2; value += this.step) {
      context.fillStyle = "#2b3542";
      context.fillRect(this.x(0), Math.round(this.y(value)), this.x(1) - this.x(0), 1);
      context.fillStyle = "#a3b0bf";
      context.fillText(tidy(value), this.x(0) - 6, this.y(value) + 4);
    }
    context.textAlign = "center";
    for (let time = 0; this.seconds > 0 && time <= this.seconds; time += roundStep(this.seconds, 5)) {
      context.fillText(`${tidy(time)} s`, this.x(time / this.seconds), this.canvas.clientHeight - 5);
    }
  }

  draw(frame) {
    const context = freshContext(this.canvas);
    const last = Math.max(1, this.values.length - 1);
    this.drawAxes(context);
    context.beginPath();
    this.values.forEach((value, i) => context.lineTo(this.x(i / last), this.y(value)));
    context.strokeStyle = this.colour;
    context.lineWidth = 1.5;
    context.stroke();
    context.fillStyle = "#dfe6ee";
    context.fillRect(this.x(frame / last), MARGIN.top, 1, this.y(this.low) - MARGIN.top);
    context.font = "13px system-ui, sans-serif";
    context.textAlign = "left";
    context.fillText(`${this.title}  ${this.format(this.values[Math.round(frame)])}`, this.x(0), 15);
  }
}
