// A laptop's camera. A phone's own camera app takes far better photos than a video stream does.

import { encoded, isCanvasFaithful } from "./pictures.js";

const WANTED = { facingMode: "environment", width: { ideal: 4096 }, height: { ideal: 2160 } };

export async function hasWebcam() {
  if (matchMedia("(pointer: coarse)").matches || !navigator.mediaDevices) return false;
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.some(({ kind }) => kind === "videoinput") && isCanvasFaithful();
}

/** @param {HTMLVideoElement} video */
export async function openWebcam(video) {
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WANTED });
}

/** Nothing, until the first frame has come. @param {HTMLVideoElement} video */
export async function frameOf(video) {
  return video.videoWidth ? encoded(video, video.videoWidth, video.videoHeight) : null;
}

/** @param {HTMLVideoElement} video */
export function closeWebcam(video) {
  if (video.srcObject instanceof MediaStream) for (const track of video.srcObject.getTracks()) track.stop();
  video.srcObject = null;
}
