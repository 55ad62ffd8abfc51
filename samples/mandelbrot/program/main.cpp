#include "kit/program.hpp"
#include "kit/window.hpp"
#include "program/modes.hpp"

int main(int argc, char** argv) {
  using namespace chaoscrypt;
  using namespace chaoscrypt::mandelbrot;
  return kit::runProgram("chaoscrypt-mandelbrot", [&] {
    const std::optional<Arguments> arguments = readArguments(argc, argv);
    if (!arguments) return 0;
    if (arguments->mode == Mode::Benchmark) {
      benchmark(arguments->onGpu);
    } else if (!arguments->output.empty()) {
      (arguments->mode == Mode::Tour ? writeTour : writePicture)(*arguments);
    } else if (kit::Window::available()) {
      explore(*arguments);
    } else {
      throw kit::Failure(kit::kUsageStatus,
                         "there is no display for a window. Give -o and a file's name. See --help.");
    }
    return 0;
  });
}
