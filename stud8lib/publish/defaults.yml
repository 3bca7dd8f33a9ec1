# What a book that loads our extension gets for each setting that its own _config.yml leaves out.
author: ""
copyright: ""
exclude_patterns: [.venv, node_modules, stud8-chapters]

execute:
  execute_notebooks: force # so that a stored answer is never published
  timeout: 600
  raise_on_error: true

html:
  extra_footer: >-
    <p>All the chips here are imaginary, and nothing you enter leaves your device.</p>

sphinx:
  config:
    html_theme_options:
      navbar_persistent: [] # with a second header, the theme wires up the wrong menu button
      use_fullscreen_button: false
      use_download_button: false # our menu has the link
      back_to_top_button: false # it floats over the cards
      article_header_start: [toggle-primary-sidebar.html, stud8-bar.html]
      article_header_end: [stud8-buttons.html]
      secondary_sidebar_items: []
      primary_sidebar_end: [stud8-menu.html]
      footer_content_items: [author.html, copyright.html, extra-footer.html]
    html_context: {default_mode: auto}
    togglebutton_open_on_print: false # an answer prints only if the reader has opened it
    html_scaled_image_link: false
    myst_heading_anchors: 3
    myst_dmath_allow_space: false # so that stakes such as $10/$20 with a $1 ante aren't maths
    myst_dmath_allow_digits: false
    nb_code_prompt_show: The Python behind this
    nb_code_prompt_hide: Hide it
    # Publish the HTML beside each widget, and load no widget manager from a CDN.
    nb_mime_priority_overrides: [[html, "application/vnd.jupyter.widget-view+json", null]]
    nb_ipywidgets_js: {}
    # Each page that has taken widgets from others. Readers' work on them follows from those pages.
    stud8_moved:
      06-dividing-the-pot: [01-the-game]
      fine-points: [05-betting, 07-side-pots, 08-odd-chips]
      more-questions: [start-here, 01-the-game, 02-seven-cards-two-hands, 03-reading-a-low,
        04-who-acts-first, 05-betting, 06-dividing-the-pot, 07-side-pots, 10-exposed-cards, 11-the-odds]
