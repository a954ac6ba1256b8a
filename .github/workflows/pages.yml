# Publishes the atlas, with its calculator, to GitHub Pages.
# First set the repository's Settings > Pages > Source to "GitHub Actions".
name: Publish the atlas

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# One run at a time, and a run that has started is left to finish.
concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Installs, builds, and writes the atlas.
      - run: npm start
      - uses: actions/upload-pages-artifact@v3
        with:
          path: reports/atlas

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
