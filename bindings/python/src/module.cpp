// chaoscrypt._core: its entry point, errors and arrays.
#include <sys/mman.h>

#include "binding.hpp"
#include "chaoscrypt/cuda/device.hpp"
#include "chaoscrypt/limits.hpp"
#include "detect/models.hpp"

namespace chaoscrypt::python {
namespace {

/// In chaoscrypt.errors.
const char* classOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::NotEncrypted:
      return "NotEncryptedError";
    case ErrorCode::WrongKey:
      return "WrongKeyError";
    case ErrorCode::Damaged:
      return "DamagedError";
    case ErrorCode::NewerFormat:
      return "NewerFormatError";
    case ErrorCode::ChaosRefused:
      return "ChaosRefusedError";
    case ErrorCode::BadArgument:
      return "BadArgumentError";
    case ErrorCode::LimitExceeded:
      return "LimitExceededError";
    case ErrorCode::NoGpu:
      return "NoGpuError";
    case ErrorCode::GpuFailure:
      return "GpuError";
    case ErrorCode::System:
      break;
  }
  return "InputOutputError";
}

const char* wordsFor(Remedy remedy) {
  switch (remedy) {
    case Remedy::Salvage:
      return " decrypt_with_report(..., salvage=True) does that.";
    case Remedy::AllowChaos:
      return " Pass allow_chaos=True.";
    case Remedy::RaisePassphraseCost:
      return " Raise it with Keyring(key, max_passphrase_cost=...).";
    default:
      return "";
  }
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) try {
  std::rethrow_exception(thrown);
} catch (const Error& error) {
  const nb::object exception = exceptionOf(error);
  PyErr_SetObject(exception.type().ptr(), exception.ptr());
}

int memoryFile() {
  const int descriptor = memfd_create("chaoscrypt", MFD_CLOEXEC);
  if (descriptor < 0) throw Error(ErrorCode::System, "no file in memory can be made. Close some files.");
  return descriptor;
}

}  // namespace

nb::object exceptionOf(const Error& error, const std::string& prefix) {
  const std::string message = prefix + error.what() + wordsFor(error.remedy());
  const nb::object type = nb::module_::import_("chaoscrypt.errors").attr(classOf(error.code()));
  return type(bytesOf(message).attr("decode")("utf-8", "replace"));
}

std::vector<ImageView> viewsOf(const Pixels& pixels) {
  const auto& [array, sample, layout] = pixels;
  const std::size_t rows = array.ndim() - 3;  // The axis.
  limits::check(std::max(array.shape(rows), array.shape(rows + 1)), limits::kSide, "the image's longer side");
  const ImageInfo info{static_cast<int>(array.shape(rows + 1)),
                       static_cast<int>(array.shape(rows)),
                       {static_cast<Sample>(sample), static_cast<Layout>(layout)}};
  const auto bytesAlong = [&array = array](std::size_t axis) {
    return array.stride(axis) * static_cast<std::int64_t>(array.itemsize());
  };
  // An axis of one element can have any stride.
  const std::size_t stride = info.height == 1 ? info.rowBytes() : bytesAlong(rows);
  auto* const first = static_cast<std::uint8_t*>(const_cast<void*>(array.data()));
  std::vector<ImageView> views;
  for (std::size_t i = 0; i < (rows == 0 ? 1 : array.shape(0)); ++i) {
    views.push_back({info, first + static_cast<std::int64_t>(i) * bytesAlong(0), stride});
    validate(views.back());
  }
  return views;
}

nb::object arrayOf(Image image) {
  auto owned = std::make_unique<Image>(std::move(image));
  const ImageView view = owned->view();
  const nb::capsule owner(owned.release(), [](void* held) noexcept { delete static_cast<Image*>(held); });
  const std::size_t shape[] = {static_cast<std::size_t>(view.info.height),
                               static_cast<std::size_t>(view.info.width), view.info.format.pixelBytes()};
  return nb::cast(nb::ndarray<nb::numpy, std::uint8_t>(view.data, 3, shape, owner));
}

}  // namespace chaoscrypt::python

NB_MODULE(_core, module) {
  using namespace chaoscrypt::python;
  // Keys in a library's globals can outlive the interpreter's last collection.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("version") = CHAOSCRYPT_VERSION;
  module.attr("face_model_address") = chaoscrypt::detect::kFaceModel.address;
  module.attr("face_model_bytes") = chaoscrypt::detect::kFaceModel.bytes;
  module.def("gpu_count", chaoscrypt::cuda::deviceCount, WithoutGil());
  // Not every build of Python has os.memfd_create.
  module.def("memory_file", memoryFile);
  bindKeys(module);
  bindValues(module);
  bindCiphers(module);
  bindAnalysis(module);
}
