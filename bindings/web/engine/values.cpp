#include "values.hpp"

#include <unistd.h>

#include <cstring>

#include "detect/box_json.hpp"
#include "files/path_text.hpp"
#include "imageio/srgb.hpp"
#include "job/picture/examine.hpp"

namespace chaoscrypt::web {
namespace {

constexpr int kPreviewSide = 2560;

const char* nameOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::NotEncrypted:
      return "not-encrypted";
    case ErrorCode::WrongKey:
      return "wrong-key";
    case ErrorCode::Damaged:
      return "damaged";
    case ErrorCode::NewerFormat:
      return "newer-format";
    case ErrorCode::ChaosRefused:
      return "chaos-refused";
    case ErrorCode::BadArgument:
      return "bad-argument";
    case ErrorCode::LimitExceeded:
      return "limit-exceeded";
    case ErrorCode::NoGpu:
    case ErrorCode::GpuFailure:
    case ErrorCode::System:
      break;
  }
  return "failed";
}

const char* nameOf(imageio::UnreadableImage::Cause cause) {
  using Cause = imageio::UnreadableImage::Cause;
  switch (cause) {
    case Cause::NotAnImage:
      return "not-a-picture";
    case Cause::Broken:
      return "damaged";
    case Cause::Unsupported:
      break;
  }
  return "unsupported";
}

/// Empty for those that the page has no use for.
const char* nameOf(Remedy remedy) {
  switch (remedy) {
    case Remedy::Salvage:
      return "salvage";
    case Remedy::AllowChaos:
      return "allow-chaos";
    case Remedy::OpenSidecarAlone:
      return "open-sidecar-alone";
    case Remedy::AllowWeakPassphrase:
      return "stronger-passphrase";
    case Remedy::HideAsFile:
      return "hide-as-file";
    case Remedy::LeaveOutExtras:
      return "veil-instead";
    default:
      return "";
  }
}

val refusal(const char* code, std::string_view message = "", Remedy remedy = Remedy::None) {
  const bool tooLarge = remedy == Remedy::RaisePixelLimit || remedy == Remedy::RaisePassphraseCost;
  return object({{"code", tooLarge ? "too-large" : code},
                 {"message", std::string(message)},
                 {"remedy", nameOf(remedy)}});
}

std::string_view causeOf(const FileError& error) {
  const std::string_view message = error.what();
  return message.rfind(kFileName, 0) == 0 ? message.substr(message.find(": ") + 2) : message;
}

/// Emscripten's, which keeps its files outside the engine's memory, in arrays of their own.
val fileSystem() {
  return val::module_property("FS");
}

}  // namespace

val object(std::initializer_list<Member> members) {
  val result = val::object();
  for (const Member& member : members) result.set(member.name, member.value);
  return result;
}

val refusal() try { throw; } catch (const imageio::UnreadableImage& error) {
  return refusal(nameOf(error.cause()), causeOf(error), error.remedy());
} catch (const FileError& error) {
  return refusal(nameOf(error.code()), causeOf(error), error.remedy());
} catch (const job::StrippedVeil& error) {
  return refusal("stripped", error.what());
} catch (const Error& error) {
  return refusal(nameOf(error.code()), error.what(), error.remedy());
} catch (const HeifFile&) {
  return refusal("heif");
} catch (const std::bad_alloc&) {
  return refusal("too-large");
} catch (const std::length_error&) {
  return refusal("too-large");
} catch (const std::exception& error) {
  return refusal("failed", error.what());
}

InputFile inputOf(const val& bytes, const std::string& name) {
  const DraftFile file(name);
  constexpr bool kWithoutCopying = true;
  const val stream = fileSystem().call<val>("getStream", file.descriptor());
  fileSystem().call<void>("write", stream, bytes, 0, bytes["length"], 0, kWithoutCopying);
  return file.readBack();
}

val arrayOf(ByteSpan bytes) {
  return val::global("Uint8Array").new_(emscripten::typed_memory_view(bytes.size, bytes.data));
}

val arrayOf(const job::Notices& notices) {
  val all = val::array();
  for (const job::Notice& notice : notices) {
    all.call<void>(
        "push",
        object({{"name", notice.name()}, {"parts", val::array(notice.parts)}, {"number", notice.number}}));
  }
  return all;
}

val arrayOf(const std::vector<detect::Box>& boxes) {
  val all = val::array();
  for (const detect::Box& box : boxes)
    all.call<void>("push", val::global("JSON").call<val>("parse", detect::toJson(box).dump()));
  return all;
}

std::vector<detect::Box> boxesOf(const val& boxes) {
  std::vector<detect::Box> all;
  for (const detect::Json& box :
       detect::Json::parse(val::global("JSON").call<std::string>("stringify", boxes)))
    all.push_back(detect::boxFrom(box));
  return all;
}

val savedBy(const std::function<job::Written(const job::Target&)>& write) {
  job::Outputs outputs(job::IfExists::Refuse);
  const job::Written written = write({outputs, kFileName, /*inFolder=*/true});
  const InputFile file(written.path);
  unlink(written.path.c_str());
  val bytes = val::global("Uint8Array").new_(static_cast<double>(file.size()));
  const val stream = fileSystem().call<val>("getStream", file.descriptor());
  fileSystem().call<void>("read", stream, bytes, 0, bytes["length"], 0);
  return object(
      {{"bytes", bytes}, {"extension", extensionOf(written.path)}, {"notices", arrayOf(written.notices)}});
}

val imageDataOf(ConstImageView image, int step) {
  const auto& [wholeWidth, wholeHeight, format] = image.info;
  const int width = (wholeWidth - 1) / step + 1;
  const int height = (wholeHeight - 1) / step + 1;
  const std::size_t channels = format.channels();
  const std::size_t colourStep = format.colours() / 3;
  const bool hasAlpha = format.hasAlpha();
  Bytes rgba(static_cast<std::size_t>(width) * height * 4);
  std::uint8_t* to = rgba.data();
  // The mean of four samples shows little of the grain that a single one would.
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* const upper = image.row(y * step);
    const std::uint8_t* const lower = image.row(std::min(y * step + step / 2, wholeHeight - 1));
    for (int x = 0; x < width; ++x, to += 4) {
      const std::size_t left = channels * x * step;
      const std::size_t right = channels * std::min(x * step + step / 2, wholeWidth - 1);
      const auto mean = [&](std::size_t c) {
        return (upper[left + c] + upper[right + c] + lower[left + c] + lower[right + c] + 2) / 4;
      };
      for (std::size_t c = 0; c < 3; ++c) to[c] = mean(c * colourStep);
      to[3] = hasAlpha ? mean(channels - 1) : 255;
    }
  }
  val pixels = val::global("ImageData").new_(width, height);
  pixels["data"].call<void>("set", emscripten::typed_memory_view(rgba.size(), rgba.data()));
  return pixels;
}

val previewOf(ConstImageView image, const Attachments& metadata) {
  const int step = (std::max(image.info.width, image.info.height) - 1) / kPreviewSide + 1;
  const int width = (image.info.width - 1) / step + 1;
  const int height = (image.info.height - 1) / step + 1;
  const std::size_t pixelBytes = image.info.format.pixelBytes();
  Image small({width, height, image.info.format});
  for (int y = 0; y < height; ++y) {
    std::uint8_t* const row = small.view().row(y);
    const std::uint8_t* const from = image.row(y * step);
    for (int x = 0; x < width; ++x)
      std::memcpy(row + x * pixelBytes, from + x * step * pixelBytes, pixelBytes);
  }
  small = imageio::toSrgb(std::move(small), metadata, Region::fromRects({}, width, height), 1);
  return imageDataOf(small.view(), 1);
}

double shareOf(const Region& part) {
  return part.empty() ? 0 : static_cast<double>(part.pixelCount()) / part.imageWidth() / part.imageHeight();
}

std::vector<Key> keysOf(const val& texts) {
  std::vector<Key> keys;
  for (const val& key : emscripten::vecFromJSArray<val>(texts)) {
    const auto text = key.as<std::string>();
    for (const Key& each : key.isString() ? std::vector{Key::fromPassphrase(text)} : Key::allFromText(text))
      keys.push_back(each);
  }
  return keys;
}

}  // namespace chaoscrypt::web
