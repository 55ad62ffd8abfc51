// The part of models.hpp that gets a model.
#include "detect/models.hpp"

#include <memory>

#include "detect/download/fetch.hpp"
#include "detect/modules.hpp"
#include "files/output_file.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::detect {
namespace {

constexpr Module kDownload{"download", "chaoscryptFetch", "download", "libcurl"};

}  // namespace

std::string downloadModel(const Model& model, const std::string& address, const DownloadProgress& progress) {
  Bytes bytes;
  kDownload.load<decltype(chaoscryptFetch)>()(address, model.bytes, progress, bytes);
  return keepModel(model, bytes, address);
}

std::string keepModel(const Model& model, ByteSpan bytes, const std::string& source) {
  if (!isModel(model, bytes)) {
    throw FileError(source,
                    std::string("is not the ") + model.name +
                        " model: its SHA-256 differs, so it was not kept. A proxy or a login page may have "
                        "answered instead.");
  }
  std::string path = modelPath(model);
  makeFolders(folderOf(path), Access::Usual);
  OutputFile file(path, Access::Usual, true);
  file.writeVerified(bytes);
  file.commit();
  return path;
}

}  // namespace chaoscrypt::detect
