#include "kit/program.hpp"
#include "program/largest_crowd.hpp"
#include "program/request.hpp"
#include "program/run.hpp"

int main(int argc, char** argv) {
  namespace boids = chaoscrypt::boids;
  namespace apps = chaoscrypt::apps;
  apps::Command command = boids::describeCommand();
  command.run = [](const apps::Arguments& options) {
    const boids::Request request = boids::requestFrom(options);
    (request.searches ? boids::reportLargestCrowds : boids::runSimulation)(request);
    return apps::Status::Done;
  };
  return chaoscrypt::kit::runSample("chaoscrypt-boids", command, argc, argv);
}
