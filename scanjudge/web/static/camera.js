// The live camera: its picture, one frame at a time to the server, and a sound and a line for each sheet.

import { $, html, icon, put, svg } from "./dom.js";
import { sleep, TOO_MANY, upload } from "./server.js";
import { jpegOf } from "./smaller.js";

const LONGEST = 1920; // pixels of a frame
const FRAME_MS = 70;
const RETRY_MS = 1000;
const PATIENCE_MS = 15_000;
const LINES = 200;
/** For each kind of news: its sign, its wave, and its notes in hertz. */
const KINDS = {
  counted: ["tick", "sine", [880, 1320]],
  repeat: ["undo", "sine", [660]],
  doubt: ["ask", "triangle", [620, 520, 700]],
  failure: ["alert", "sawtooth", [200, 150]],
};
const REASONS = {
  NotAllowedError: "The camera is not allowed. Allow it in the browser's settings for this site, and try again.",
  NotFoundError: "No camera was found. Plug one in, and try again.",
  NotReadableError: "The camera would not start. Close any other program that uses it, and try again.",
};
const PLAIN_HTTP = "A browser gives its camera only to a page on https or on the same computer, and this one is on plain http.";
const panel = $("#live");
const video = $("video", panel);
let stream = null;
let turn = 0; // each start and stop makes whatever came before it stale
let audio = null;
let route = null;

function sound(wave, notes) {
  notes.forEach((frequency, k) => {
    const at = audio.currentTime + 0.13 * k;
    const tone = new OscillatorNode(audio, { type: wave, frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.01, at + 0.2);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.2);
  });
}

/** Show and sound the news of one picture. Of several boards, the one that most needs a person is heard. */
export function announce(lines) {
  const shown = lines.map(({ kind, words }) => html("li", { class: `note ${kind}` }, icon(KINDS[kind][0]), html("span", {}, words)));
  $("#live-lines").prepend(...shown);
  [...$("#live-lines").children].slice(LINES).forEach((line) => line.remove());
  $("#live-lines").scrollTop = 0;
  panel.dataset.kind = ["failure", "doubt", "counted", "repeat"].find((kind) => lines.some((line) => line.kind === kind));
  if (audio) sound(...KINDS[panel.dataset.kind].slice(1));
}

function show({ outlines = [], advice = "" }) {
  if (!outlines.length) panel.dataset.kind = "";
  put($("svg", video.parentNode), outlines.map((corners) => svg("polygon", { points: corners.join(" ") })));
  if ($("#live-advice").textContent !== advice) put($("#live-advice"), advice);
}

const grab = () => jpegOf(video, [video.videoWidth, video.videoHeight], LONGEST, 0.85);

async function watch(mine) {
  const camera = Math.floor(Math.random() * 1e12);
  const send = async (frame) => {
    const time = Math.round(performance.now());
    const answer = await upload(route.path, frame(), { camera, time, together: 1 }, { patience: PATIENCE_MS });
    if (answer.taken.length) {
      announce(answer.taken);
      route.onTaken(answer.taken);
    }
    return answer;
  };
  while (mine === turn) {
    const pace = sleep(FRAME_MS);
    try {
      const answer = video.videoWidth ? await send(grab) : {};
      if (mine === turn) show(answer);
    } catch (error) {
      if (error.status !== TOO_MANY || error.wait) {
        const words = `Sheets are not being taken. ${error.message}`;
        if ($("#live-advice").textContent !== words && audio) sound(...KINDS.failure.slice(1));
        show({ advice: words });
        await sleep(1000 * error.wait || RETRY_MS);
      }
    }
    await pace;
  }
  await send(() => new Blob()).catch(() => {}); // the server forgets a silent camera by itself
}

function stop() {
  stream?.getTracks().forEach((track) => track.stop());
  video.srcObject = stream = null;
  show({});
  return ++turn;
}

function refuse(why) {
  stop();
  panel.classList.add("refused");
  put($("#live-why span"), why);
  $("#live-again").hidden = !navigator.mediaDevices;
}

async function start(deviceId) {
  const mine = stop();
  panel.hidden = false;
  panel.classList.remove("refused");
  panel.scrollIntoView({ block: "nearest" });
  if (!navigator.mediaDevices) return refuse(isSecureContext ? "This browser has no camera." : PLAIN_HTTP);
  audio ??= window.AudioContext && new AudioContext();
  audio?.resume();
  show({ advice: "Waiting for the camera…" });
  try {
    const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "environment" };
    const given = await navigator.mediaDevices.getUserMedia({ video: { ...which, width: LONGEST, height: 1080 } });
    if (mine !== turn) return given.getTracks().forEach((track) => track.stop());
    video.srcObject = stream = given;
    const [track] = stream.getVideoTracks();
    track.addEventListener("ended", () => mine === turn && refuse("The camera has stopped. Plug it in, and try again."));
    const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
    put($("select", panel), cameras.map((each, k) => new Option(each.label || `Camera ${k + 1}`, each.deviceId)));
    $("select", panel).value = track.getSettings().deviceId;
    await video.play();
    watch(mine);
  } catch (error) {
    if (mine === turn) refuse(REASONS[error.name] ?? REASONS.NotReadableError);
  }
}

/** Frames go to `path`, and `onTaken` gets what the server says of each sheet, once that has been announced. */
export function useCamera(path, onTaken) {
  route = { path, onTaken };
  for (const control of document.querySelectorAll("[data-live]")) control.addEventListener("click", () => start());
  $("select", panel).addEventListener("change", ({ target }) => start(target.value));
  video.addEventListener("resize", () => video.videoWidth && video.parentNode.style.setProperty("--shape", video.videoWidth / video.videoHeight));
  $("[data-opens]", panel).addEventListener("click", () => (panel.hidden = true));
  $("#live-stop").addEventListener("click", () => {
    stop();
    panel.hidden = true;
    [...document.querySelectorAll("[data-live]")].find((control) => control.offsetParent)?.focus();
  });
}
