// One pass of the face network on one thread, for comparisons with ONNX Runtime (network.py).
//
//   face_pass MODEL WIDTH HEIGHT LEAST-SCORE PASSES < BGR-BYTES
//
// For each vector unit it prints a line of JSON: the least CPU time of a pass, and the candidates.
#include <ctime>
#include <iostream>
#include <nlohmann/json.hpp>

#include "detect/faces/cpu_backend.hpp"
#include "files/input_file.hpp"

int main(int count, char** words) try {
  using namespace chaoscrypt;
  if (count != 6) throw std::invalid_argument("it takes five arguments");
  const detect::Weights weights = detect::loadWeights(words[1]);
  const detect::View view{0, std::stoi(words[2]), std::stoi(words[3]), {}, std::stof(words[4])};
  Image picture({view.width, view.height, {Sample::U8, Layout::Bgr}});
  InputFile("-").read(0, picture.view().data, picture.info().rowBytes() * view.height);
  for (const VectorUnit unit : availableVectorUnits()) {
    const auto backend = detect::openCpuFaces(weights, {1, Backend::OpenMp, unit});
    std::vector<detect::Candidate> found;
    double seconds = INFINITY;
    for (int pass = std::stoi(words[5]); pass > 0; --pass) {
      const std::clock_t start = std::clock();
      found = backend->open(picture.view())->run({view}).at(0);
      seconds = std::min(seconds, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    nlohmann::json line{
        {"unit", vectorUnitName(unit)}, {"seconds", seconds}, {"found", nlohmann::json::array()}};
    for (const auto& [centre, width, height, score] : found)
      line["found"].push_back({centre.x, centre.y, width, height, score});
    std::cout << line << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
