#include "kit/program.hpp"
#include "program/largest_crowd.hpp"
#include "program/request.hpp"
#include "program/run.hpp"

int main(int argc, char** argv) {
  namespace boids = chaoscrypt::boids;
  return chaoscrypt::kit::runProgram("chaoscrypt-boids", [&] {
    const std::optional<boids::Request> request = boids::readCommandLine(argc, argv);
    if (request) (request->searches ? boids::reportLargestCrowds : boids::runSimulation)(*request);
    return 0;
  });
}
