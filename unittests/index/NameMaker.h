// Random Itanium names, of every construct that LLVM's demangler prints. Not
// all of them are valid, and older demanglers know fewer.

#ifndef FASTINDEX_UNITTESTS_INDEX_NAMEMAKER_H
#define FASTINDEX_UNITTESTS_INDEX_NAMEMAKER_H

#include "llvm/ADT/StringExtras.h"
#include <map>
#include <random>

namespace fastindex::test {

class NameMaker {
public:
  std::string make() { return expand("_Z<encoding><suffix>", 0); }

private:
  /// The choices of each rule. The first leads to an end soonest.
  static constexpr std::pair<const char *, const char *> Grammar[] = {
      {"suffix", "|||||.cold|.part.0|.constprop.1.isra.0|.llvm.1234|.__uniq.9"},
      {"encoding",
       "<name><types>|<name><types>|<name>|<id><args><result><types>|"
       "<id><args><result><types>|N<id><unqualified><args>E<result><types>|"
       "<id><args>vvQ<expr>|<id>Ua9enable_ifI<arg>Ev|NH<id><id>E<types>|"
       "<special>"},
      {"special",
       "TV<type>|TT<type>|TI<type>|TS<type>|TA<arg>|TC<type>8_<type>|TW<name>|"
       "TH<name>|Thn8_<encoding>|Tv0_n24_<encoding>|Tch0_h8_<encoding>|"
       "GV<name>|GR<name>_|GIW<id>WP<id>"},
      {"id",
       "4shop|5login|1f|1T|3add|4face|2id|2in|5total|4Vec3|3a1b|4x86_|4left|"
       "9construct|8constant|7renewal|6vector|6object|5_Impl|4char|2ul|3nan|"
       "8settleUp|5caf\xc3\xa9|10$LT$a$u20$|9std..path|17h0123456789abcdef|"
       "12_GLOBAL__N_1|8__uuidof"},
      {"name",
       "<id>|<unqualified>|St<id>|N<id><unqualified>E|N<standard><member>E|"
       "N<qualifiers><id><args><member>E|NKO<id><id><unqualified>E|"
       "N<id>F<id>E|W<id><id>|Z<encoding>E<name>|Z<encoding>Es|"
       "Z<encoding>Ed_<name>|N<decltype><id>E|<id><args>"},
      {"member", "<id>|<unqualified>|C1|C2|D0|D2|CI1<id>"},
      {"unqualified",
       "<id>|<id>B<id>|L<id>|<binary>|<unary>|nw|na|dl|da|cl|ix|aw|pt|qu|"
       "cv<type>|li<id>|v1<id>|Ut_|Ut3_|Ub_|<lambda>|<lambda>|DC<id><id>E"},
      {"lambda", "UlvE_|Ul<types>E2_|Ul<declared><declared>T_T0_E_|UlT_E_|"
                 "UlTyQ<expr><types>Q<expr>E_"},
      {"declared", "Ty|Tn<type>|TtTyE|Tp<declared>|Tk<id>"},
      {"standard", "Sa|Sb|Ss|Si|So|Sd"},
      {"qualifiers", "K|V|r|rVK"},
      {"builtin",
       "i|v|w|b|c|a|h|s|t|j|l|m|x|y|n|o|f|d|e|g|z|Dd|De|Df|Dh|Di|Ds|Du|Da|Dc|"
       "Dn|DF16_|DF16b|DF32x|DB7_|DU9_|DAs|DAj|DAl|DRt|DRi|DRm|DSDAi|DSDRm"},
      // No language lets a function return an array.
      {"result", "<builtin>|<id>|P<type>|R<type>|<qualifiers>PF<builtin>vE|"
                 "<qualifiers>PA3_<id>|KM<id>FvvE|<decltype>"},
      {"types", "<type>|<type><type>"},
      {"type",
       "<builtin>|<builtin>|<id>|<id><args>|N<id><id>E|<standard>|S_|S0_|T_|"
       "P<type>|R<type>|O<type>|C<type>|G<type>|<qualifiers><type>|A3_<type>|"
       "A<expr>_<type>|M<id><type>|F<result><types>E|KDoFv<types>RE|"
       "DO<expr>EFvvE|Dw<type>EFvvOE|Dp<type>|<decltype>|Dv4_<type>|Dv8_p|"
       "Ts<id>|Tu<id>|Te<id>|u<id>|u<id>I<type>E|U<id><type>|Dk<id>|DK<id>|"
       "PU15objcproto4Shop11objc_object|U15objcproto4Shop<id>|DB<expr>_|"
       "Z<encoding>E<name>"},
      {"decltype", "DT<expr>E|Dt<expr>E"},
      {"args", "I<arg>E|I<arg><arg>E|I<arg>Q<expr>E"},
      {"arg", "<builtin>|<type>|<literal>|X<expr>E|X<expr>E|J<arg><arg>E|JE|"
              "X<string>E|Xtl<id><string>EE|<declared><arg>"},
      {"string", "tlA3_c<characters>E|tlA9_c<characters><characters>E|"
                 "tlS_<characters>E|tlT_<characters>E|tlA<expr>_c<characters>E|"
                 "tlA2_w<characters>E"},
      {"characters", "Lc104ELc105E|Lc90ELc113ELc95ELc55E|Lc10ELc107E|"
                     "Lc1ELc97ELc34E|Li119ELh121E|Lc195ELc169E|Lc27ELc58E"},
      {"literal",
       "Li5E|Lin7E|Lj5E|Ll5E|Lm5E|Lx5E|Ly5E|Lb0E|Lb1E|Lc65E|La1E|Lh1E|Ls1E|"
       "Lt1E|Lw1E|Ln1E|Lo1E|LDnE|LDn0E|L<id>3E|LA4_KcE|L_Z<encoding>E|"
       "L<lambda>E|Lf<float>E|Ld<float>00000000E|Ldfff8000000000000E|"
       "Ld7ff0000000000000E|Le7fff8000000000000000E|Le7fffc000000000000000E|"
       "Le4000c90fdaa22168c235E"},
      {"float", "3fc00000|bfabcdef|7f800000|ff800000|7fc00000|00000001"},
      {"binary", "pl|mi|ml|dv|rm|an|or|eo|aS|pL|mI|ls|rs|rS|eq|ne|lt|gt|le|ss|"
                 "aa|oo|cm"},
      {"unary", "ng|ps|ad|de|co|nt|pp|mm"},
      {"expr",
       "<literal>|<literal>|<id>|<id><args>|T_|T1_|TL0__|TL1_2_|fp_|fp2_|fpT|"
       "fL0p_|<binary><expr><expr>|<unary><expr>|pp_<expr>|ix<expr><expr>|"
       "qu<expr><expr><expr>|cl<expr><expr>E|cp<id>E|cv<type><expr>|"
       "dt<expr><id>|pt<expr><id>|ds<expr><expr>|nw_<type>E|"
       "gsna<expr>_<type>pi<expr>E|dl<expr>|gsda<expr>|cc<type><expr>|"
       "dc<type><expr>|rc<type><expr>|sc<type><expr>|st<type>|sz<expr>|"
       "at<type>|az<expr>|ti<type>|te<expr>|nx<expr>|tw<expr>|tr|sZT_|sZfp_|"
       "sP<arg>E|sp<expr>|fl<binary><expr>|fR<binary><expr><expr>|il<expr>E|"
       "tl<type>di<id><expr>E|tl<type>dX<expr><expr><expr>E|<string>|"
       "so<type><expr>8E|mc<type><expr>E|u<id><arg>E|sr<type><id>|gs<id>|"
       "srT_dn<id>|srT_on<binary>|sr<id>E<id>|rqX<expr>NR<id>T<type>Q<expr>E|"
       "rQ<type>_X<expr>E|aw<expr>"},
  };

  std::string expand(llvm::StringRef Text, unsigned Depth) {
    std::string Made;
    while (!Text.empty()) {
      auto [Plain, Rest] = Text.split('<');
      Made += Plain;
      auto [Rule, Later] = Rest.split('>');
      if (!Rule.empty()) {
        llvm::SmallVector<llvm::StringRef> Choices;
        Rules.at(Rule).split(Choices, '|');
        bool GoesOn = Depth < 6 || !Rules.at(Rule).contains('<');
        Made +=
            expand(Choices[GoesOn ? Random() % Choices.size() : 0], Depth + 1);
      }
      Text = Later;
    }
    return Made;
  }

  std::map<llvm::StringRef, llvm::StringRef> Rules{std::begin(Grammar),
                                                   std::end(Grammar)};
  std::mt19937 Random{1};
};

} // namespace fastindex::test

#endif
