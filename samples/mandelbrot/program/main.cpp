#include "kit/program.hpp"
#include "kit/window.hpp"
#include "program/modes.hpp"

int main(int argc, char** argv) {
  using namespace chaoscrypt;
  using namespace chaoscrypt::mandelbrot;
  apps::Command command = describeCommand();
  command.run = [](const apps::Arguments& options) {
    const Arguments arguments = readArguments(options);
    if (arguments.mode == Mode::Benchmark) {
      benchmark(arguments.onGpu);
    } else if (!arguments.output.empty()) {
      (arguments.mode == Mode::Tour ? writeTour : writePicture)(arguments);
    } else if (kit::Window::available()) {
      explore(arguments);
    } else {
      throw apps::Failure(apps::Status::Usage,
                          "there is no display for a window. Give -o and a file's name. See --help.");
    }
    return apps::Status::Done;
  };
  return kit::runSample("chaoscrypt-mandelbrot", command, argc, argv);
}
