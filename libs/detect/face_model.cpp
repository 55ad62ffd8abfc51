// The part of face_model.hpp that gets the model.
#include "detect/face_model.hpp"

#include <glib.h>

#include <memory>

#include "detect/download/fetch.hpp"
#include "detect/modules.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::detect {
namespace {

constexpr Module kDownload{"download", "chaoscryptFetch", "download", "libcurl"};

}  // namespace

std::string downloadFaceModel(const std::string& address, const DownloadProgress& progress) {
  Bytes bytes;
  kDownload.load<decltype(chaoscryptFetch)>()(address, kFaceModelBytes, progress, bytes);
  return keepFaceModel(bytes, address);
}

std::string keepFaceModel(ByteSpan bytes, const std::string& source) {
  if (!isFaceModel(bytes)) {
    throw FileError(source,
                    "is not the face model: its SHA-256 differs, so it was not kept. A proxy or a login page "
                    "may have answered instead.");
  }
  std::string path = faceModelPath();
  if (g_mkdir_with_parents(folderOf(path).c_str(), 0777) != 0) throw systemFailure(folderOf(path), "made");
  // It writes under another name and then renames, so that a reader never sees half a file.
  GError* failure = nullptr;
  g_file_set_contents(path.c_str(), reinterpret_cast<const char*>(bytes.data),
                      static_cast<gssize>(bytes.size), &failure);
  const std::unique_ptr<GError, decltype(&g_error_free)> error(failure, g_error_free);
  if (error) throw FileError(path, std::string("cannot be written: ") + error->message + ".");
  return path;
}

}  // namespace chaoscrypt::detect
