// chaoscrypt._core: its entry point, and arrays.
#include "binding.hpp"
#include "chaoscrypt/cuda/device.hpp"
#include "chaoscrypt/limits.hpp"

namespace chaoscrypt::python {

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
  translateErrors();
  module.attr("version") = CHAOSCRYPT_VERSION;
  module.def("gpu_count", chaoscrypt::cuda::deviceCount, WithoutGil());
  bindKeys(module);
  bindValues(module);
  bindCiphers(module);
  bindAnalysis(module);
}
