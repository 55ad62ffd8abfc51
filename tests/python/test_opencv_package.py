"""The OpenCV that holds this cv2 also serves C++ projects."""

import os
import subprocess
from pathlib import Path

import cv2

LISTS = """
cmake_minimum_required(VERSION 3.22)
project(seal CXX)
set(CMAKE_CXX_STANDARD 11)
find_package(OpenCV REQUIRED COMPONENTS chaoscrypt)
add_executable(seal main.cpp)
target_link_libraries(seal PRIVATE ${OpenCV_LIBS})
"""
MAIN = """
#include <opencv2/chaoscrypt.hpp>
int main() {
  const auto key = cv::chaoscrypt::Key::generate();
  const cv::Mat plain(9, 9, CV_8UC3, cv::Scalar(1, 2, 3));
  cv::Mat sealed, restored;
  cv::chaoscrypt::encrypt(plain, sealed, key);
  cv::chaoscrypt::decrypt(sealed, restored, key);
  return cv::norm(plain, sealed.rowRange(0, 9)) > 0 && cv::norm(plain, restored) == 0 ? 0 : 1;
}
"""


def test_find_package_has_the_component(tmp_path):
    (config,) = Path(cv2.__file__).parents[2].glob("lib*/cmake/opencv*")
    (tmp_path / "CMakeLists.txt").write_text(LISTS)
    (tmp_path / "main.cpp").write_text(MAIN)
    # An OpenCV with CUDA asks its users for the toolkit that it was built with.
    toolkit = f"-DCUDA_TOOLKIT_ROOT_DIR={os.environ.get('CUDA_PATH', '')}"
    for command in (["cmake", "-G", "Ninja", f"-DOpenCV_DIR={config}", toolkit, "."], ["ninja"], ["./seal"]):
        subprocess.run(command, cwd=tmp_path, check=True)
