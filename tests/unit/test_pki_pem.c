#include "support.h"

#include "base/base64.h"
#include "certificates.h"
#include "pki/pki.h"

static PemResult result_of(const char *text)
{
    DerChain chain;
    return pem_read_certificates(arena, str_of(text), &chain);
}

static const char *some_pem(void)
{
    return pem_of(issue((Certificate){.name = "root"}));
}

TEST(certificates_are_found_in_order_among_other_text)
{
    const Certificate *first = issue((Certificate){.name = "first"}), *second = issue((Certificate){.name = "second"});
    const char *other = replace_all(arena, some_pem(), "CERTIFICATE", "PUBLIC KEY");
    const char *text = format(arena, "subject=first\n%s%s\n%s", pem_of(first), other, pem_of(second));
    DerChain chain;
    assert_int_equal(pem_read_certificates(arena, str_of(replace_all(arena, text, "\n", "\r\n")), &chain), PEM_OK);
    assert_int_equal(chain.count, 2);
    assert_true(str_equal(chain.items[0], first->der) && str_equal(chain.items[1], second->der));
}

TEST(each_common_mistake_is_named)
{
    DerChain chain;
    assert_int_equal(result_of("\n"), PEM_EMPTY);
    assert_int_equal(result_of("placeholder"), PEM_NOT_PEM);
    assert_int_equal(result_of(base64_encode(arena, str_of(some_pem()))), PEM_IS_BASE64);
    assert_int_equal(result_of(replace_all(arena, some_pem(), "CERTIFICATE", "PUBLIC KEY")), PEM_OTHER_BLOCK);
    assert_int_equal(pem_read_certificates(arena, issue((Certificate){.name = "root"})->der, &chain), PEM_IS_DER);
}

TEST(a_flattened_indented_or_cut_block_is_damaged)
{
    assert_int_equal(result_of(replace_all(arena, some_pem(), "\n", " ")), PEM_DAMAGED);
    assert_int_equal(result_of(replace_all(arena, some_pem(), "-----BEGIN", "  -----BEGIN")), PEM_DAMAGED);
    assert_int_equal(result_of(format(arena, "%.200s", some_pem())), PEM_DAMAGED);
    assert_int_equal(result_of("-----BEGIN CERTIFICATE-----\nZm9v\n-----END CERTIFICATE-----\n"), PEM_DAMAGED);
}

TEST(a_damaged_block_does_not_hide_the_next)
{
    assert_int_equal(result_of(format(arena, "%.200s\n%s", some_pem(), some_pem())), PEM_OK);
}

TEST(a_certificate_gives_its_dates_and_dns_names)
{
    CertificateFacts facts;
    Str der = issue((Certificate){.name = "web", .alternative_names = "DNS:a.svc,IP:127.0.0.1,DNS:*.b.svc"})->der;
    assert_true(pki_describe(arena, der, &facts));
    assert_string_equal(facts.common_name, "web");
    assert_string_equal(join(arena, facts.dns_names, " "), "a.svc *.b.svc");
    assert_int_equal(facts.not_before, NOW - DAY);
    assert_int_equal(facts.not_after, NOW + DAY);
    assert_false(pki_describe(arena, str_slice(der, 0, der.length - 1), &facts));
}

TEST(the_parts_of_a_digest_do_not_run_together)
{
    const char *digest = pki_digest(arena, (Str[]){BYTES("ab"), BYTES("c")}, 2);
    assert_int_equal(strspn(digest, "0123456789abcdef"), 64);
    assert_string_equal(digest, pki_digest(arena, (Str[]){BYTES("ab"), BYTES("c")}, 2));
    assert_string_not_equal(digest, pki_digest(arena, (Str[]){BYTES("a"), BYTES("bc")}, 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(certificates_are_found_in_order_among_other_text),
        cmocka_unit_test(each_common_mistake_is_named),
        cmocka_unit_test(a_flattened_indented_or_cut_block_is_damaged),
        cmocka_unit_test(a_damaged_block_does_not_hide_the_next),
        cmocka_unit_test(a_certificate_gives_its_dates_and_dns_names),
        cmocka_unit_test(the_parts_of_a_digest_do_not_run_together),
    };
    return RUN_TESTS(tests);
}
