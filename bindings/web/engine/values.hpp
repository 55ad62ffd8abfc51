// Converts between JavaScript's values and the engine's. page/engine.d.ts gives their shapes.
#pragma once

#include <emscripten/val.h>

#include <initializer_list>
#include <utility>

#include "chaoscrypt/key.hpp"
#include "chaoscrypt/veiled.hpp"
#include "files/draft_file.hpp"
#include "imageio/image_reader.hpp"
#include "imageio/image_writer.hpp"

namespace chaoscrypt::web {

using emscripten::val;

/// A HEIC or AVIF file, which only the browser may be able to decode.
struct HeifFile : std::exception {};

/// A veiled picture whose sealed part may yet come as a sidecar.
struct StrippedVeil : Error {
  StrippedVeil() : Error(strippedVeil()) {}
};

/// Of every file. The page shows the real name itself, so this is taken off the messages.
inline constexpr const char* kFileName = "file";

struct Member {
  template <class Value>
  Member(const char* key, const Value& given) : name(key), value(given) {}

  const char* name;
  val value;
};
val object(std::initializer_list<Member> members);

/// The Refusal for the exception that is being handled.
val refusal();

/// These three take or give a Uint8Array.
InputFile inputOf(const val& bytes);
val arrayOf(ByteSpan bytes);
val arrayOf(const DraftFile& file);
DraftFile newFile();

/// Within the page's limit on pixels.
imageio::Picture readPicture(const InputFile& file, bool upright, bool salvage = false);
imageio::OutputFormat exactFormatFor(PixelFormat pixels, imageio::FileType source);
/// An ImageData, small enough for a screen.
val previewOf(ConstImageView image, const Attachments& metadata);

/// From an array of KeyText.
std::vector<Key> keysOf(const val& texts);

}  // namespace chaoscrypt::web
