"""Which of Faker's and pycountry's locales serve each language and country."""

from __future__ import annotations

from behave.generate.lexicons.packaged import ROMANISED, Source

NAME_KINDS = ("male", "female", "last_name")

_NAMES = """
    ar_AA az_AZ bn_BD cs_CZ da_DK de_DE el_GR es_ES et_EE fa_IR fi_FI fr_FR he_IL hi_IN hr_HR hu_HU hy_AM
    id_ID it_IT ja_JP ka_GE ko_KR lv_LV nl_NL no_NO pl_PL pt_BR ro_RO ru_RU sk_SK sl_SI sv_SE ta_IN th_TH
    tr_TR uk_UA vi_VN zh_CN
"""
_PROFESSIONS = """
    ar_AA da_DK de_DE el_GR es_ES fa_IR fi_FI fr_FR hr_HR hu_HU ja_JP ko_KR pl_PL pt_PT ru_RU sk_SK th_TH
    uk_UA
"""
_COUNTRY_CATALOGUES = {"no": "nb_NO", "pt": "pt_BR", "zh": "zh_CN"}
# Only names in Latin letters, which can stand in an English sentence.
_NAMES_BY_COUNTRY = """
    az_AZ cs_CZ da_DK de_AT de_CH de_DE de_LU en_GB en_IE en_IN en_KE en_NZ en_US es_AR es_CL es_CO es_ES
    es_MX et_EE fi_FI fr_BE fr_CA fr_DZ fr_FR hr_HR hu_HU id_ID it_IT lv_LV nl_NL no_NO pl_PL pt_BR pt_PT
    ro_RO sk_SK sl_SI sv_SE tr_TR tw_GH uz_UZ vi_VN yo_NG zu_ZA
"""

COUNTRY_LOCALES = {locale[3:]: locale for locale in _NAMES_BY_COUNTRY.split()} | {
    "JP": "ja_JP" + ROMANISED,
    "TW": "zh_TW" + ROMANISED,
}
_NAME_LOCALES = {locale[:2]: locale for locale in _NAMES.split()}
_PROFESSION_LOCALES = {locale[:2]: locale for locale in _PROFESSIONS.split()}
LANGUAGES = tuple(_NAME_LOCALES)


def sources_in(language: str) -> list[Source]:
    """The lists that other packages hold in this language."""
    if language not in LANGUAGES:
        return []
    sources = [Source(kind, _NAME_LOCALES[language]) for kind in NAME_KINDS]
    sources.append(Source("country", _COUNTRY_CATALOGUES.get(language, language)))
    if language in _PROFESSION_LOCALES:
        sources.append(Source("profession", _PROFESSION_LOCALES[language]))
    return sources


def all_sources() -> list[Source]:
    by_country = (Source(kind, locale) for locale in COUNTRY_LOCALES.values() for kind in NAME_KINDS)
    return sorted({*by_country, *(source for language in LANGUAGES for source in sources_in(language))})
