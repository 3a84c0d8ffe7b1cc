// A photo at the size that the reader needs. The server says whether that was enough.

import { bytesOf, html } from "./dom.js";

const LONGEST = 2880; // pixels: over 6 to the mm, of an A4 sheet that fills three quarters of the picture
const QUALITY = 0.9;
const WORTH_IT = 0.7; // of the file's bytes
const ONE_PHOTO = /^(\xff\xd8\xff|.{4}ftyphei)/s; // JPEG and HEIC: some browsers would draw a PDF or TIFF too, but one page of it
const canvas = html("canvas");

/** Whatever a canvas can draw, which has that `size`, at no more than `longest` pixels. */
export function jpegOf(source, size, longest, quality) {
  const scale = Math.min(1, longest / Math.max(...size));
  [canvas.width, canvas.height] = size.map((side) => Math.round(side * scale));
  Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(source, 0, 0, canvas.width, canvas.height);
  // toBlob waits for the page to be idle, which can take seconds.
  return new Blob([bytesOf(canvas.toDataURL("image/jpeg", quality).split(",")[1])]);
}

/** Null if the file is no photo that this browser can draw, or little would be saved. */
export async function smaller(file) {
  try {
    if (!ONE_PHOTO.test(String.fromCharCode(...new Uint8Array(await file.slice(0, 12).arrayBuffer())))) return null;
    const bitmap = await createImageBitmap(file); // turned as its EXIF data says
    const { width, height } = bitmap;
    const blob = Math.max(width, height) > LONGEST && jpegOf(bitmap, [width, height], LONGEST, QUALITY);
    bitmap.close();
    return blob && blob.size < WORTH_IT * file.size ? new File([blob], file.name, { type: "image/jpeg" }) : null;
  } catch {
    return null;
  }
}
