// An orbiting camera that draws 3D lines and polygons on a 2D canvas, so the page needs no WebGL.
"use strict";

const NEAR = 0.2; // m
const FOCAL_LENGTH = 1.5; // in heights of the picture

const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const mix = (a, b, share) => a.map((value, i) => value + (b[i] - value) * share);
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

// Matches a canvas's pixels to the screen's, clears it, and gives a context that draws in CSS pixels.
function freshContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

class Camera {
  constructor(distance) {
    this.yaw = -0.75;
    this.pitch = 0.28;
    this.distance = distance;
  }

  orbit(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, -0.2, 1.55);
  }

  zoom(factor) {
    this.distance = clamp(this.distance * factor, 1, 2000);
  }

  aim(canvas, target) {
    const level = Math.cos(this.pitch);
    this.forward = [-level * Math.sin(this.yaw), -Math.sin(this.pitch), -level * Math.cos(this.yaw)];
    this.right = [Math.cos(this.yaw), 0, -Math.sin(this.yaw)];
    this.up = cross(this.right, this.forward);
    this.eye = target.map((value, axis) => value - this.distance * this.forward[axis]);
    this.middle = [canvas.clientWidth / 2, canvas.clientHeight * 0.54];
    this.scale = FOCAL_LENGTH * Math.min(canvas.clientHeight, 0.7 * canvas.clientWidth);
    this.context = freshContext(canvas);
  }

  // From the world to right, up and depth.
  see(point) {
    const offset = subtract(point, this.eye);
    return [dot(offset, this.right), dot(offset, this.up), dot(offset, this.forward)];
  }

  // Adds an outline of seen points to the path, cutting off what is behind the camera.
  trace(points) {
    let started = false;
    const visit = ([x, y, depth]) => {
      const scale = this.scale / depth;
      this.context[started ? "lineTo" : "moveTo"](this.middle[0] + scale * x, this.middle[1] - scale * y);
      started = true;
    };
    points.forEach((point, i) => {
      const next = points[(i + 1) % points.length];
      if (point[2] >= NEAR) visit(point);
      if (point[2] >= NEAR !== next[2] >= NEAR) visit(mix(point, next, (NEAR - point[2]) / (next[2] - point[2])));
    });
  }

  // Draws shapes from far to near. Each has seen `points`, a `colour`, and a `width` if it is a line.
  paint(shapes) {
    const context = this.context;
    for (const shape of shapes) {
      shape.depth = shape.points.reduce((sum, point) => sum + point[2], 0) / shape.points.length;
    }
    for (const shape of shapes.sort((a, b) => b.depth - a.depth)) {
      context.beginPath();
      this.trace(shape.points);
      context.fillStyle = context.strokeStyle = shape.colour;
      if (shape.points.length > 2) context.fill();
      if (shape.width) {
        context.lineWidth = shape.width;
        context.stroke();
      }
    }
  }
}
