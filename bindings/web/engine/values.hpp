// Converts between JavaScript's values and the engine's. page/engine.d.ts gives their shapes.
#pragma once

#include <emscripten/val.h>

#include <functional>
#include <initializer_list>
#include <utility>

#include "chaoscrypt/key.hpp"
#include "detect/box.hpp"
#include "job/picture/outputs.hpp"

namespace chaoscrypt::web {

using emscripten::val;

/// A HEIC or AVIF file, which only the browser may be able to decode.
struct HeifFile : std::exception {};

inline constexpr std::uint64_t kMaxPixels = 1U << 27;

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

/// These two take and give a Uint8Array.
InputFile inputOf(const val& bytes, const std::string& name = kFileName);
val arrayOf(ByteSpan bytes);

val arrayOf(const job::Notices& notices);

/// A Box is written as in a box file.
val arrayOf(const std::vector<detect::Box>& boxes);
std::vector<detect::Box> boxesOf(const val& boxes);

/// Lets the job write one file, under the extension of its choice, and takes that out of memory as a Saved.
val savedBy(const std::function<job::Written(const job::Target&)>& write);
/// An ImageData of 8-bit sRGB pixels, `step` times smaller.
val imageDataOf(ConstImageView image, int step);
/// The same of any pixels, small enough for a screen.
val previewOf(ConstImageView image, const Attachments& metadata);

/// Of its picture's pixels.
double shareOf(const Region& part);

/// From an array of KeyText.
std::vector<Key> keysOf(const val& texts);

}  // namespace chaoscrypt::web
