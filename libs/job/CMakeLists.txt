# The keys, which pictures and video share.
chaoscrypt_library(chaoscrypt_job_base keys.cpp)
target_link_libraries(chaoscrypt_job_base PUBLIC chaoscrypt_files)

if(TARGET chaoscrypt_imageio AND TARGET chaoscrypt_detect)
  chaoscrypt_library(chaoscrypt_job picture/*.cpp)
  target_link_libraries(chaoscrypt_job PUBLIC chaoscrypt_job_base chaoscrypt_imageio chaoscrypt_detect chaoscrypt_credits)
endif()

if(TARGET chaoscrypt_videoio AND TARGET chaoscrypt_detect)
  chaoscrypt_library(chaoscrypt_job_video video/*.cpp)
  target_link_libraries(chaoscrypt_job_video PUBLIC chaoscrypt_job_base chaoscrypt_signing chaoscrypt_videoio chaoscrypt_detect)
endif()
