onecarta_scenario: 1
title: Recording
steps:
  - open_navigation_link: {navigation_link: Контрагенты, open: new}
  - set_field_value: {field_name: Наименование, value: Ромашка}
  - click_button: ФормаЗаписатьИЗакрыть
  - open_navigation_link: Контрагенты
  - expect_row: {values: {Наименование: Ромашка}}
