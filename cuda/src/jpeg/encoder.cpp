#include "jpeg/encoder.hpp"

#include <dlfcn.h>
#include <nvjpeg.h>

#include <string>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::cuda::jpeg {
namespace {

void* library() {
  static void* const loaded = dlopen(("libnvjpeg.so." + std::to_string(NVJPEG_VER_MAJOR)).c_str(), RTLD_NOW);
  return loaded;
}

template <class Function>
Function* functionNamed(const char* name) {
  void* const function = dlsym(library(), name);
  if (function == nullptr)
    throw Error(ErrorCode::GpuFailure, std::string("nvJPEG lacks ") + name + ". Update it.");
  return reinterpret_cast<Function*>(function);
}

/// The library's function of that name.
#define NVJPEG(name) functionNamed<decltype(name)>(#name)

void require(nvjpegStatus_t status, const char* operation) {
  if (status == NVJPEG_STATUS_SUCCESS) return;
  const std::string reason =
      status == NVJPEG_STATUS_ALLOCATOR_FAILURE ? "out of memory" : "status " + std::to_string(status);
  throw Error(ErrorCode::GpuFailure, std::string("nvJPEG failed at ") + operation + ": " + reason + ".");
}

/// `create` takes the address of a handle.
template <class Object, class Create>
std::shared_ptr<Object> own(nvjpegStatus_t (*destroy)(Object*), Create create) {
  Object* object = nullptr;
  require(create(&object), "starting");
  return {object, destroy};
}

class NvjpegEncoder final : public Encoder {
 public:
  explicit NvjpegEncoder(std::shared_ptr<nvjpegHandle> handle) : handle_(std::move(handle)) {
    state_ = own(NVJPEG(nvjpegEncoderStateDestroy), [this](auto made) {
      return NVJPEG(nvjpegEncoderStateCreate)(handle_.get(), made, stream());
    });
    settings_ = own(NVJPEG(nvjpegEncoderParamsDestroy), [this](auto made) {
      return NVJPEG(nvjpegEncoderParamsCreate)(handle_.get(), made, stream());
    });
    require(NVJPEG(nvjpegEncoderParamsSetOptimizedHuffman)(settings_.get(), 1, stream()), "starting");
  }

  Bytes encode(ImageView picture, int quality, bool halvesColour) override {
    require(NVJPEG(nvjpegEncoderParamsSetQuality)(settings_.get(), quality, stream()), "setting the quality");
    require(NVJPEG(nvjpegEncoderParamsSetSamplingFactors)(
                settings_.get(), halvesColour ? NVJPEG_CSS_420 : NVJPEG_CSS_444, stream()),
            "setting the sampling");
    const nvjpegImage_t image{{picture.data}, {picture.stride}};
    require(NVJPEG(nvjpegEncodeImage)(handle_.get(), state_.get(), settings_.get(), &image, NVJPEG_INPUT_RGBI,
                                      picture.info.width, picture.info.height, stream()),
            "encoding");
    wait();
    std::size_t size = 0;
    const auto fetch = [&](std::uint8_t* to) {
      require(NVJPEG(nvjpegEncodeRetrieveBitstream)(handle_.get(), state_.get(), to, &size, stream()),
              "fetching a file");
      wait();
      return to;
    };
    fetch(nullptr);  // For its size.
    const std::uint8_t* const file = fetch(stage(size));
    return {file, file + size};
  }

 private:
  std::shared_ptr<nvjpegHandle> handle_;
  std::shared_ptr<nvjpegEncoderState> state_;
  std::shared_ptr<nvjpegEncoderParams> settings_;
};

}  // namespace

MakeEncoder startNvjpeg() {
  if (library() == nullptr) return {};
  const auto handle = own(NVJPEG(nvjpegDestroy), NVJPEG(nvjpegCreateSimple));
  return [handle] { return std::make_unique<NvjpegEncoder>(handle); };
}

}  // namespace chaoscrypt::cuda::jpeg
