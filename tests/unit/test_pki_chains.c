#include "support.h"

#include "certificates.h"
#include "pki/pki.h"

#define ISSUE(...) issue((Certificate){__VA_ARGS__})
#define CHAIN(...) chain_of((const Certificate *[]){__VA_ARGS__, NULL})

static DerChain chain_of(const Certificate *const *certificates)
{
    DerChain chain = {0};
    for (; *certificates; certificates++)
        vec_push(arena, chain, (*certificates)->der);
    return chain;
}

static ChainVerdict verdict(DerChain served, DerChain roots)
{
    return pki_verify(arena, served, roots, NOW).verdict;
}

TEST(trust_follows_the_key_and_every_root_of_a_name_is_tried)
{
    const Certificate *root = ISSUE(.name = "root", .is_ca = true), *namesake = ISSUE(.name = "root", .is_ca = true);
    DerChain served = CHAIN(ISSUE(.name = "leaf", .issuer = root));
    assert_int_equal(verdict(served, CHAIN(root)), CHAIN_TRUSTED);
    assert_int_equal(verdict(served, CHAIN(namesake)), CHAIN_UNKNOWN_AUTHORITY);
    assert_int_equal(verdict(served, CHAIN(namesake, root)), CHAIN_TRUSTED);
    assert_int_equal(verdict(served, (DerChain){0}), CHAIN_UNKNOWN_AUTHORITY);
}

TEST(an_intermediate_must_be_served_or_be_a_root_itself)
{
    const Certificate *root = ISSUE(.name = "root", .is_ca = true);
    const Certificate *middle = ISSUE(.name = "middle", .issuer = root, .is_ca = true);
    const Certificate *leaf = ISSUE(.name = "leaf", .issuer = middle);
    assert_int_equal(verdict(CHAIN(leaf), CHAIN(root)), CHAIN_UNKNOWN_AUTHORITY);
    assert_int_equal(verdict(CHAIN(leaf, middle), CHAIN(root)), CHAIN_TRUSTED);
    assert_int_equal(verdict(CHAIN(leaf), CHAIN(middle)), CHAIN_TRUSTED);
}

TEST(what_is_no_ca_vouches_only_for_itself)
{
    const Certificate *own = ISSUE(.name = "own");
    assert_int_equal(verdict(CHAIN(own), CHAIN(own)), CHAIN_TRUSTED);
    assert_int_equal(verdict(CHAIN(ISSUE(.name = "leaf", .issuer = own)), CHAIN(own)), CHAIN_UNKNOWN_AUTHORITY);
}

TEST(extended_key_usage_binds_the_whole_chain)
{
    const Certificate *root = ISSUE(.name = "root", .is_ca = true);
    const Certificate *for_clients = ISSUE(.name = "clients", .is_ca = true, .usage = "clientAuth");
    DerChain roots = CHAIN(root, for_clients);
    assert_int_equal(verdict(CHAIN(ISSUE(.name = "a", .issuer = root, .usage = "serverAuth")), roots), CHAIN_TRUSTED);
    assert_int_equal(verdict(CHAIN(ISSUE(.name = "b", .issuer = root, .usage = "clientAuth")), roots),
                     CHAIN_NOT_FOR_SERVERS);
    assert_int_equal(verdict(CHAIN(ISSUE(.name = "c", .issuer = for_clients, .usage = "serverAuth")), roots),
                     CHAIN_NOT_FOR_SERVERS);
}

TEST(sha1_is_refused_below_the_root)
{
    const Certificate *root = ISSUE(.name = "root", .is_ca = true, .uses_sha1 = true);
    assert_int_equal(verdict(CHAIN(ISSUE(.name = "a", .issuer = root)), CHAIN(root)), CHAIN_TRUSTED);
    assert_int_equal(verdict(CHAIN(ISSUE(.name = "b", .issuer = root, .uses_sha1 = true)), CHAIN(root)),
                     CHAIN_WEAK_SIGNATURE);
}

TEST(a_certificate_is_current_from_its_first_second_to_its_last)
{
    DerChain own = CHAIN(ISSUE(.name = "own"));
    assert_false(pki_verify(arena, own, own, NOW - DAY - 1).is_current);
    assert_true(pki_verify(arena, own, own, NOW - DAY).is_current);
    assert_true(pki_verify(arena, own, own, NOW + DAY).is_current);
    assert_false(pki_verify(arena, own, own, NOW + DAY + 1).is_current);
}

TEST(an_old_root_is_told_from_a_wrong_one)
{
    const Certificate *root = ISSUE(.name = "root", .is_ca = true, .days_shifted = -5);
    Verification result = pki_verify(arena, CHAIN(ISSUE(.name = "leaf", .issuer = root)), CHAIN(root), NOW);
    assert_int_equal(result.verdict, CHAIN_TRUSTED);
    assert_false(result.is_current);
    assert_true(result.anchor_out_of_date);
    assert_string_equal(result.out_of_date.common_name, "root");
}

TEST(a_wildcard_stands_for_one_whole_label)
{
    assert_true(pki_name_covers("Web.Widgets.svc", "web.widgets.svc"));
    assert_true(pki_name_covers("*.widgets.svc", "web.widgets.svc"));
    assert_false(pki_name_covers("*.svc", "web.widgets.svc"));
    assert_false(pki_name_covers("*.widgets.svc", "widgets.svc"));
    assert_false(pki_name_covers("w*.widgets.svc", "web.widgets.svc"));
    assert_false(pki_name_covers("web.widgets.svc.cluster.local", "web.widgets.svc"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trust_follows_the_key_and_every_root_of_a_name_is_tried),
        cmocka_unit_test(an_intermediate_must_be_served_or_be_a_root_itself),
        cmocka_unit_test(what_is_no_ca_vouches_only_for_itself),
        cmocka_unit_test(extended_key_usage_binds_the_whole_chain),
        cmocka_unit_test(sha1_is_refused_below_the_root),
        cmocka_unit_test(a_certificate_is_current_from_its_first_second_to_its_last),
        cmocka_unit_test(an_old_root_is_told_from_a_wrong_one),
        cmocka_unit_test(a_wildcard_stands_for_one_whole_label),
    };
    return RUN_TESTS(tests);
}
