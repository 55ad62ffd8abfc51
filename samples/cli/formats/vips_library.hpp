#pragma once

// Its compatibility header has macros with names such as Rect.
#define VIPS_DISABLE_COMPAT
#include <vips/vips.h>

#include <memory>
#include <string>

namespace chaoscrypt::cli {

struct Unreference {
  void operator()(void* object) const { g_object_unref(object); }
};
template <class Object>
using VipsPointer = std::unique_ptr<Object, Unreference>;

/// Call before any use of libvips. It loads its modules, which a run on PNG files need not wait for.
void startVips();

/// The first line of what libvips has to say, which is then forgotten. All threads share that text.
std::string takeVipsError();

}  // namespace chaoscrypt::cli
