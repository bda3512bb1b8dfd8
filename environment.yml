# Every tool and library that Sunder builds with. `./dev` installs them into `.env/`.
name: sunder
channels:
  - conda-forge
dependencies:
  # Tools
  - cxx-compiler
  - c-compiler
  - gxx=15.3
  - cmake=4.4
  - ninja
  - ccache
  - lld=22.1
  - clang=22.1
  - clang-tools=22.1
  # The library
  - glm=1.0.3
  - libhwy=1.4.0
  - jolt-physics=5.5.0
  - assimp=6.0.5
  - draco=1.5.7
  - libtinyobjloader=2.0.0rc13
  - meshoptimizer=1.0.1
  - nlohmann_json=3.12
  - libpng
  - libjpeg-turbo
  - libwebp-base
  # Pictures, the command and the viewer
  - epoxy=1.5.10
  - freetype
  - font-ttf-dejavu-sans-mono
  - libgl-devel
  - libegl-devel
  - libopengl-devel
  - libvulkan-headers
  - mesalib
  - cli11=2.7.2
  - glfw=3.5.1
  - imgui=1.92.8
  # Tests and benchmarks
  - gtest=1.18
  - benchmark=1.9.5
  - voro=0.4.6
  - bullet-cpp=3.25
