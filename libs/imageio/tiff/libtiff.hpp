// An open TIFF file, which keeps what libtiff has to say.
#pragma once

#include <tiffio.h>

#include <memory>
#include <string>

#include "files/descriptor.hpp"

namespace chaoscrypt::imageio {

class Libtiff {
 public:
  /// It leaves the descriptor open. `mode` is libtiff's; get() is null if that fails.
  Libtiff(int descriptor, const char* mode) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), onFault, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), onWarning, this);
    if (lseek(descriptor, 0, SEEK_SET) == 0) tiff_.reset(TIFFFdOpenExt(descriptor, "", mode, options.get()));
  }
  Libtiff(const Libtiff&) = delete;
  Libtiff& operator=(const Libtiff&) = delete;

  TIFF* get() const { return tiff_.get(); }

  /// 0 if it is absent and has no default.
  template <class Value>
  Value field(std::uint32_t tag) const {
    Value value = 0;
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  /// The first error, or warning about data, since the caller last cleared it. Only for showing.
  std::string fault;
  /// A codec has warned while it was being set up, which is about how the file was written and not about
  /// damage.
  bool oddlyWritten = false;

 private:
  static int onFault(TIFF* /*tiff*/, void* self, const char* /*function*/, const char* format,
                     va_list values) {
    std::string& fault = static_cast<Libtiff*>(self)->fault;
    char text[200];
    if (fault.empty() && std::vsnprintf(text, sizeof text, format, values) > 0) fault = text;
    return 1;
  }

  static int onWarning(TIFF* tiff, void* self, const char* function, const char* format, va_list values) {
    for (const std::string_view setUp :
         {"LZWPreDecode", "JPEGPreDecode", "OJPEGSetupDecode", "OJPEGSubsamplingCorrect"}) {
      if (function != nullptr && function == setUp) return static_cast<Libtiff*>(self)->oddlyWritten = true;
    }
    return onFault(tiff, self, function, format, values);
  }

  std::unique_ptr<TIFF, decltype(&TIFFCleanup)> tiff_{nullptr, TIFFCleanup};
};

}  // namespace chaoscrypt::imageio
